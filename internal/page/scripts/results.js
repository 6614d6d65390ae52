"use strict";

const PAGE_ROWS = 100;
const TABLE_KEYS = { q: [], status: [], sort: [], page: [], row: [] };

/** The table of results. Its filter, order, page and open rows are kept in the address. */
class Results {
  filter = /** @type {HTMLInputElement} */ (one("#filter"));
  /** @type {Entry[]} */ entries = [];
  /** @type {Entry[]} in the order asked for */ sorted = [];
  /** @type {Entry[]} those that pass the filter */ selected = [];
  /** @type {Map<string, HTMLElement | undefined>} by key; a detail is made when it is first shown */ open = new Map();
  /** @type {Promise<unknown>} settles when the open rows have their details */ loading = Promise.resolve();
  /** @type {string[]} the usual names of the rows' games */ names = [];
  /** @type {Map<string, Row[]>} of equal games */ classes = new Map();
  /** @type {Term[]} */ terms = [];
  status = "";
  sort = ""; // a column, after a minus if it falls
  page = 1;
  timer = 0;

  /** @param {(index: number) => Promise<Detail>} detailOf */
  constructor(detailOf) {
    this.detailOf = detailOf;
    this.filter.oninput = () => this.select();
    for (const button of all("#statuses button")) {
      button.onclick = () => {
        this.status = button.dataset.status ?? "";
        this.select();
      };
    }
    for (const heading of all("[data-sort]")) {
      heading.onclick = () => {
        const column = heading.dataset.sort ?? "";
        this.order(this.sort === column ? `-${column}` : column);
        this.select();
      };
    }
    one("#clear").onclick = () => {
      this.filter.value = this.status = "";
      this.select();
      this.filter.focus();
    };
    one("#previous").onclick = () => this.turn(this.page - 1);
    one("#next").onclick = () => this.turn(this.page + 1);
    one("#more").onclick = () => {
      this.turn(this.page + 1);
      one(".result button").focus();
    };
  }

  /** @param {Row[]} rows */
  load(rows) {
    this.entries = rows.map(entryOf);
    this.names = [...new Set(rows.flatMap(({ names }) => names ?? []))];
    this.classes = classesOf(rows);
    one("#controls").hidden = rows.length < 2;
    one("#results").classList.toggle("single", rows.length < 2);
    this.restore();
  }

  /** Shows what the address asks for. */
  restore() {
    // A lone row has no controls, so no address may hide it.
    const state = this.entries.length === 1 ? new URLSearchParams({ row: this.entries[0].row.key }) : readAddress();
    /** @param {string} key */
    const isKnown = (key) => this.entries.some(({ row }) => row.key === key);
    this.open = new Map(state.getAll("row").filter(isKnown).map((key) => [key, undefined]));
    this.filter.value = state.get("q") ?? "";
    this.status = STATUSES.find((status) => status === state.get("status")) ?? "";
    this.order(state.get("sort") ?? "");
    this.select();
    // A row outranks a page, whose rows change when others are added. The one that was opened last is shown.
    const linked = [...this.open.keys()].map((key) => this.selected.findIndex(({ row }) => row.key === key)).findLast((place) => place >= 0);
    this.turn(linked === undefined ? Number(state.get("page")) || 1 : Math.floor(linked / PAGE_ROWS) + 1);
    const unknown = readAddress().getAll("row").find((key) => !isKnown(key));
    if (unknown && this.entries.length > 0) {
      one("#notice").textContent = `The link names the row “${unknown.slice(0, 200)}”, but this table has no such row.`;
      one("#notice").scrollIntoView({ block: "center" });
    } else if (linked !== undefined && this.entries.length > 1) {
      this.reveal(all(".result button")[linked % PAGE_ROWS]);
    } else if (state.has("q") && this.filter.getBoundingClientRect().bottom > innerHeight / 2) {
      one("#controls").scrollIntoView();
    }
  }

  /** A row near the foot can reach the top of the window only once its details are there. @param {HTMLElement} button */
  async reveal(button) {
    button.focus();
    button.scrollIntoView();
    const top = scrollY;
    await this.loading;
    if (scrollY === top) button.scrollIntoView();
  }

  /** @param {string} sort */
  order(sort) {
    const heading = all("[data-sort]").find(({ dataset }) => dataset.sort === sort.replace(/^-/, ""));
    const [column, sign] = [heading?.dataset.sort, sort.startsWith("-") ? -1 : 1];
    for (const other of all("[data-sort]")) other.ariaSort = other !== heading ? null : sign > 0 ? "ascending" : "descending";
    this.sort = column ? sort : "";
    // Rows without the key come last in either direction, and ties stay as they came.
    this.sorted = !column ? this.entries : this.entries
      .map((entry) => ({ entry, key: sortKey(entry.row, column) }))
      .sort(({ key: a }, { key: b }) => (a === undefined || b === undefined ? Number(a === undefined) - Number(b === undefined) : sign * (Number(a > b) - Number(a < b))))
      .map(({ entry }) => entry);
  }

  select() {
    const terms = (this.terms = parseQuery(this.filter.value, this.names));
    const matching = this.sorted.filter((entry) => terms.every((term) => term.matches(entry)));
    for (const button of all("#statuses button")) {
      const { status } = button.dataset;
      const count = status ? matching.filter(({ row }) => row.status === status).length : matching.length;
      button.hidden = Boolean(status) && status !== this.status && !this.entries.some(({ row }) => row.status === status);
      button.ariaPressed = String(status === this.status);
      button.replaceChildren(`${status || "all"} `, element("b", "", count.toLocaleString("en")));
    }
    this.selected = matching.filter(({ row }) => !this.status || row.status === this.status);
    /** @param {Entry} entry */
    const isExact = (entry) => terms.some((term) => term.isExact?.(entry));
    if (!this.sort) this.selected = this.selected.filter(isExact).concat(this.selected.filter((entry) => !isExact(entry)));
    one("#notice").textContent = "";
    this.turn(1);
  }

  /** @param {number} page */
  turn(page) {
    const total = this.selected.length;
    this.page = Math.max(1, Math.min(Math.floor(page), Math.ceil(total / PAGE_ROWS)));
    const start = (this.page - 1) * PAGE_ROWS;
    const end = Math.min(start + PAGE_ROWS, total);
    const [first, last, among] = [start + 1, end, total].map((n) => n.toLocaleString("en"));
    const readings = this.terms.flatMap(({ reading }) => reading ?? []).join(" and ");
    one("#results > tbody").replaceChildren(...this.shown().flatMap((entry) => this.linesOf(entry)));
    one("#shown").textContent = total ? `Rows ${first}–${last} of ${among}${readings && `, with ${readings}`}` : whyEmpty(this.entries, this.terms, this.status);
    one("#clear").hidden = total > 0;
    one("#previous").hidden = one("#next").hidden = total <= PAGE_ROWS;
    // A button that was really disabled would drop the keyboard's focus.
    one("#previous").ariaDisabled = String(start === 0);
    one("#next").ariaDisabled = String(end === total);
    one("#more").hidden = end === total;
    this.remember();
  }

  shown() {
    return this.selected.slice((this.page - 1) * PAGE_ROWS, this.page * PAGE_ROWS);
  }

  /** Browsers refuse to change the address many times a second, so this waits for a pause. */
  remember() {
    clearTimeout(this.timer);
    const before = location.hash;
    this.timer = setTimeout(() => {
      if (location.hash !== before) return; // a link was followed meanwhile
      const row = [...this.open.keys()].filter((key) => this.entries.length > 1 && this.shown().some(({ row }) => row.key === key));
      const page = this.page > 1 && row.length === 0 ? [String(this.page)] : [];
      history.replaceState(null, "", addressWith({ q: [this.filter.value], status: [this.status], sort: [this.sort], page, row }));
    }, 200);
  }

  /** @param {Entry} entry @returns {HTMLElement[]} */
  linesOf(entry) {
    const { row } = entry;
    const button = element("button", row.status, row.status);
    button.ariaExpanded = String(this.open.has(row.key));
    button.ariaLabel = `${row.status}: ${row.subject ?? row.origin}`;
    const line = element("tr", "result",
      element("td", "", button),
      ...(row.record ? [Object.assign(element("td", "subject", element("code", "", row.record)), { colSpan: 4 })] : [element("td", "subject", row.subject), ...claimCells(row)]),
      element("td", "finding", ...typesetFinding(row, row.finding ?? ""), equalsNote(row, this.equalsOf(row))),
      element("td", "where", row.id && element("b", "", row.id), row.origin));
    line.onclick = (event) => {
      const selection = getSelection();
      if (event.target !== button && selection?.containsNode(line, true) && !selection.isCollapsed) return;
      this.open.get(row.key)?.remove();
      if (!this.open.delete(row.key)) line.after(this.detailLine(entry));
      button.ariaExpanded = String(this.open.has(row.key));
      this.remember();
    };
    return this.open.has(row.key) ? [line, this.open.get(row.key) ?? this.detailLine(entry)] : [line];
  }

  /** @param {Row} row */
  equalsOf(row) {
    return this.classes.get(row.equals?.game ?? "") ?? [];
  }

  /** @param {Entry} entry */
  detailLine({ row, index }) {
    const waiting = Object.assign(element("p", "loading aside", "Loading the details…"), { role: "status" });
    const cell = Object.assign(element("td", "", waiting), { colSpan: 7 });
    /** @param {Row} row */
    const linkTo = ({ key }) => addressWith({ ...TABLE_KEYS, row: [key] });
    const loaded = this.detailOf(index).then(
      (detail) => cell.replaceChildren(...detailParts(row, detail, equalsSection(this.equalsOf(row), linkTo), () => linkTo(row))),
      (error) => (waiting.textContent = `The details could not be loaded: ${error.message}. Close the row and open it to try again.`));
    this.loading = this.loading.then(() => loaded);
    const line = element("tr", "detail", cell);
    this.open.set(row.key, line);
    return line;
  }
}

/** @param {Row} row @param {string} column @returns {bigint | number | string | undefined} */
function sortKey(row, column) {
  if (column === "status") return STATUSES.indexOf(row.status);
  if (column === "position") return row.position;
  if (column === "subject") return row.subject && `${row.games?.[0] ?? ""} ${row.subject}`; // by code, not by name
  if (column === "finding") return row.finding;
  const number = NUMBERS[column](row);
  return number === undefined ? undefined : BigInt(number);
}

/** @param {Row} row */
function claimCells(row) {
  if (!row.p) return [Object.assign(element("td", "claim", ...typesetFinding(row, row.claim ?? "")), { colSpan: 3 })];
  return ["e", "p", "s"].map((name) => {
    const cell = element("td", "number", grouped(NUMBERS[name](row) ?? (name === "e" ? "any" : "")));
    cell.dataset.name = name;
    return cell;
  });
}
