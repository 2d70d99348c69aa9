/** Carets under part of a line, with an optional label such as the value found there. Columns count from 1. */
type Mark = { column: number; length: number; label?: string };

export type SourceLine = { line: number; text: string; marks: Mark[] };

export type Place = { file: string; line: number; column: number; excerpt: SourceLine[] };

/** A fault of a spec, or a failure of a test. */
export type Diagnostic = {
  /** Stable, in kebab case: `unknown-key`, `assertion-failed`. */
  code: string;
  message: string;
  place?: Place;
  /** Further lines: the loop item that failed, the step that called this procedure. */
  notes?: string[];
  suggestion?: string;
};
