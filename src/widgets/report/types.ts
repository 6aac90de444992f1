// The shapes that src/explainers/report/page.py takes and returns.

/** Columns are positions counted from 1, and a `y` of 0 leaves the choice to Python. */
export interface Choices {
  y: number;
  x: number[];
  log: number[];
  degree: number;
  /** Settings of `read_table`. */
  reading: Record<string, unknown> & { missing?: string[] };
  at?: string[];
}

export interface Question extends Choices {
  shipped: string | null;
  file?: string;
}

export interface Controls {
  choices: Choices;
  answer: Answer;
  change(changes: Partial<Choices>): void;
}

export interface Picture {
  title: string;
  x_label: string;
  y_label: string;
  x: number[];
  y: number[];
  curve: number[][];
  bands: number[][][];
  marked: [line: number, x: number, y: number][];
}

export interface Report {
  title: string;
  n: number;
  dropped: number;
  notes: string[];
  reading: string[];
  pictures: Picture[];
  coefficient_table: string[][];
  measures: [name: string, value: string][];
  verdicts: Record<"assumption" | "status" | "evidence" | "advice" | "chapter", string>[];
  how_to_read: string;
  preview: string[][];
  x_names: string[];
  code: string;
}

export interface Answer {
  columns: [position: number, name: string, kind: string][];
  y?: number;
  x?: number[];
  report?: Report;
  at?: string[];
  prediction?: string;
  error?: string;
  unclear?: { setting: string; choices: [value: string | number, meaning: string][] };
}
