// What package page sends to the scripts. Numbers that may pass 2^53 are text.

interface Row {
  key: string; // names the row in the address
  position: number; // in the inputs
  status: string;
  subject?: string;
  record?: string; // instead, if it is invalid
  games?: string[]; // that it is about, or its family's
  names?: string[]; // the usual ones, of any of those
  family?: boolean;
  equals?: { game: string; shift: number }; // heap n + shift has the nim-value of that game's heap n
  notation?: Notation;
  pass?: boolean;
  e?: string;
  p?: string;
  s?: string;
  claim?: string; // instead of those three
  least?: { kind: string; preperiod: string; period: string; saltus: string }; // if it is proved
  formula?: string; // if one is proved, the filter for its kind
  finding?: string;
  origin?: string;
  id?: string;
  source?: string;
}

/** How a claim writes its powers. */
type Notation = "genus" | "word" | "quotient";

/** A row as the script keeps it. */
interface Entry {
  row: Row;
  index: number; // among the rows as they came
  text: string; // what the filter's words are sought in
  keys: string[]; // of its games
}

interface Detail {
  values?: {
    heading: string;
    word?: string;
    rows?: { first: number; afterGap?: boolean; values: { text: string; exception?: boolean }[] }[];
    notes: string[];
  };
  meaning: { text?: string; equations?: string[] }[];
  facts: [string, string][];
  labels: [string, string][]; // in users' words
  cases?: string[][];
  snippets: { name: string; text: string; file?: string; check?: string }[];
  aboveChecks?: string;
  checks: { name: string; ok: boolean; detail: string }[];
  conclusions: string[];
  plot?: string;
  narrowPlot?: string;
  caption?: string;
}

/** A count in a summary, with the filter that finds what it counts. */
interface Count {
  label: string;
  count: string;
  filter: string;
}

interface Summary {
  passes: boolean;
  headline: string;
  totals: string;
  census: { name: string; counts: Count[] }[];
  notes: string[];
}

/** One condition of the filter. */
interface Term {
  typed: string;
  matches(entry: Entry): boolean;
  isExact?(entry: Entry): boolean; // its game is one that was typed
  reading?: string; // how a condition on a number was understood
}
