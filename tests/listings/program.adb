-- What the Ada listings take for granted. Each listing goes in a block of its own.
with Ada.Text_IO; use Ada.Text_IO;

procedure Program is
  type Cell is record Row, Col : Integer; end record;
  type Cells is array (1 .. 4) of Cell;
  type Grid is array (0 .. 49, 0 .. 49) of Character;
  Blank, Maze : Grid;
  Start : Cell;
  Rows : Integer := 0;
  Solved : Boolean;

  function Neighbours (R, C : Integer) return Cells is
    ((R, C + 1), (R, C - 1), (R - 1, C), (R + 1, C));

  procedure Note (Marker : String; Row, Col : Integer) is
  begin
    Put (Marker & Integer'Image (Row) & Integer'Image (Col) & ",");
  end Note;
begin
  while not End_Of_File loop
    declare
      Line : constant String := Get_Line;
    begin
      for Col in Line'Range loop
        Blank (Rows, Col - 1) := (if Line (Col) in '2' .. '9' then ' ' else Line (Col));
        if Line (Col) = 'S' then Start := (Rows, Col - 1); end if;
      end loop;
      Rows := Rows + 1;
      if Line = "" then
        CALLS
        Rows := 0;
      end if;
    end;
  end loop;
end Program;
