/** py/mazetrace/submissions/programs.py */
export interface Entry {
  student: string;
  files: Record<string, string>;
  paths: string[];
  platform_id?: string;
  doubt?: string;
}

/** py/mazetrace/grading/grade.py */
export interface Row {
  student: string;
  files: string[];
  score: number | null;
  suggested: number | null;
  passed: number;
  total: number;
  items: { points: number; reason: string }[];
  diagnosis: { kind: string | null } | null;
  finding: string;
  set_apart: string;
  notes: string[];
  replay: { text: string; arguments: string; typed: string } | null;
  comment?: string;
}

/** What the instructor has changed. */
export interface Ruling {
  score?: number;
  comment?: string;
}
