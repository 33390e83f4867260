/** Whose rules apply. */
export type Game = "erdwerk" | "openclonk" | "legacyclonk";

/** A problem in a file. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** A stable name, such as `unknown-key`. */
  code: string;
  message: string;
  file: string;
  /** From 1. */
  line: number | null;
  remedy: string | null;
}

/** A material, and the file that defines it. */
export interface MaterialEntry {
  name: string;
  file: string;
  density: number;
}

/** What a landscape leaves to the game. A failure is a script's fault or a limit. */
export type LandscapeEvent =
  | { kind: "smoke"; x: number; y: number; size: number }
  | { kind: "sound" | "particle"; x: number; y: number; name: string }
  | { kind: "ignition"; x: number; y: number }
  | { kind: "yield"; x: number; y: number; name: string; count: number }
  | { kind: "failure"; message: string };

/** A rectangle of pixels. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}
