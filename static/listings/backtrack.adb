procedure Solve (Row, Col : Integer;  -- @enter
                 Success  : in out Boolean) is
  Here : constant Character := Maze (Row, Col);
begin
  Maze (Row, Col) := '+';  -- @visit
  if Here = 'F' then  -- @goal
    Success := True;  -- Base case: the finish.  -- @found
    return;
  end if;
  for To of Neighbours (Row, Col) loop  -- @next
    if Maze (To.Row, To.Col) in ' ' | 'F' then  -- @look
      -- Recursive case.
      Solve (To.Row, To.Col, Success);  -- @call
      if Success then
        Maze (Row, Col) := 'X';  -- @mark
        return;  -- @succeed
      end if;
    end if;
  end loop;
  Maze (Row, Col) := '.';  -- Base case: a dead end.  -- @dead-end
end Solve;
