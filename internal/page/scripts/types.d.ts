// What package page sends to the scripts. Numbers that may pass 2^53 are text.

interface Row {
  key: string; // names the row in the address
  position: number; // in the inputs
  status: string;
  subject?: string;
  spellings?: string[]; // of its game, in lower case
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

/** A row as the script keeps it. */
interface Entry {
  row: Row;
  index: number; // among the rows as they came
  text: string; // what the filter's words are sought in
}

interface Detail {
  meaning: { text: string; display?: boolean }[];
  facts: [string, string][];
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

interface Query {
  matches(entry: Entry): boolean;
  isExact(entry: Entry): boolean; // its game is one that was typed
  readings: string[]; // how the conditions on numbers were understood
}
