// What the page and the worker send each other. Package checker has the Go types.

type Call =
  | { kind: "job"; request: string; contents: Uint8Array[] }
  | { kind: "detail"; position: number }
  | { kind: "file"; name: string }
  | { kind: "export"; claims?: Uint8Array }; // the exporter's only call

/** The first reply is empty, and says that the program has started. */
interface Reply {
  progress?: string; // a Progress; the call goes on
  stopped?: string; // why the program has ended
  error?: string;
  json?: string; // an Answer or a Detail
  bytes?: Uint8Array<ArrayBuffer>;
  note?: string;
}

interface Progress {
  text: string;
  fraction?: number;
}

interface Answer {
  fault?: { control: string; text: string }; // in place of all the rest
  summary: Summary;
  rows: Row[];
  downloads: Download[];
  isGenuine: boolean;
  wanted: string[]; // the files that a report is about, and that were not given
}

interface Download {
  label: string;
  name: string;
  isExport?: boolean;
}
