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
  /** @type {string[]} */ readings = [];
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
    one("#controls").hidden = rows.length < 2;
    one("#results").classList.toggle("single", rows.length < 2);
    this.restore();
  }

  /** Shows what the address asks for. */
  restore() {
    // A lone row has no controls, so no address may hide it.
    const state = this.entries.length === 1 ? new URLSearchParams({ row: this.entries[0].row.key }) : readAddress();
    this.open = new Map(state.getAll("row").map((key) => [key, undefined]));
    this.filter.value = state.get("q") ?? "";
    this.status = STATUSES.find((status) => status === state.get("status")) ?? "";
    this.order(state.get("sort") ?? "");
    this.select();
    const linked = state.has("page") ? -1 : this.selected.findIndex(({ row }) => this.open.has(row.key));
    this.turn(linked < 0 ? Number(state.get("page")) || 1 : Math.floor(linked / PAGE_ROWS) + 1);
    if (linked >= 0 && this.entries.length > 1) {
      const button = one(".result [aria-expanded=true]");
      button.focus();
      button.scrollIntoView();
    }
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
    const query = parseQuery(this.filter.value);
    const matching = this.sorted.filter(query.matches);
    for (const button of all("#statuses button")) {
      const { status } = button.dataset;
      const count = status ? matching.filter(({ row }) => row.status === status).length : matching.length;
      button.hidden = Boolean(status) && status !== this.status && !this.entries.some(({ row }) => row.status === status);
      button.ariaPressed = String(status === this.status);
      button.replaceChildren(`${status || "all"} `, element("b", "", count.toLocaleString("en")));
    }
    this.selected = matching.filter(({ row }) => !this.status || row.status === this.status);
    if (!this.sort) this.selected = this.selected.filter(query.isExact).concat(this.selected.filter((entry) => !query.isExact(entry)));
    this.readings = query.readings;
    this.turn(1);
  }

  /** @param {number} page */
  turn(page) {
    const total = this.selected.length;
    this.page = Math.max(1, Math.min(Math.floor(page), Math.ceil(total / PAGE_ROWS)));
    const start = (this.page - 1) * PAGE_ROWS;
    const end = Math.min(start + PAGE_ROWS, total);
    const [first, last, among] = [start + 1, end, total].map((n) => n.toLocaleString("en"));
    const condition = this.readings.length > 0 ? `, with ${this.readings.join(" and ")}` : "";
    one("#results > tbody").replaceChildren(...this.selected.slice(start, end).flatMap((entry) => this.linesOf(entry)));
    one("#shown").textContent = total ? `Rows ${first}–${last} of ${among}${condition}` : `No row matches${condition}.`;
    one("#previous").hidden = one("#next").hidden = total <= PAGE_ROWS;
    // A button that was really disabled would drop the keyboard's focus.
    one("#previous").ariaDisabled = String(start === 0);
    one("#next").ariaDisabled = String(end === total);
    one("#more").hidden = end === total;
    this.remember();
  }

  /** Browsers refuse to change the address many times a second, so this waits for a pause. */
  remember() {
    clearTimeout(this.timer);
    const before = location.hash;
    this.timer = setTimeout(() => {
      if (location.hash !== before) return; // a link was followed meanwhile
      const row = this.entries.length > 1 ? [...this.open.keys()] : [];
      const page = this.page > 1 ? [String(this.page)] : [];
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
      element("td", "subject", row.subject),
      ...claimCells(row),
      element("td", "finding", row.finding),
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

  /** @param {Entry} entry */
  detailLine({ row, index }) {
    const cell = Object.assign(element("td", ""), { colSpan: 7 });
    this.detailOf(index).then(
      (detail) => cell.append(...detailParts(detail, () => addressWith({ ...TABLE_KEYS, row: [row.key] }))),
      (error) => cell.append(`The details could not be loaded: ${error.message}`));
    const line = element("tr", "detail", cell);
    this.open.set(row.key, line);
    return line;
  }
}

/** @param {Row} row @param {string} column @returns {bigint | number | string | undefined} */
function sortKey(row, column) {
  if (column === "status") return STATUSES.indexOf(row.status);
  if (column === "position") return row.position;
  if (column === "subject" || column === "finding") return row[column];
  const number = NUMBERS[column](row);
  return number === undefined ? undefined : BigInt(number);
}

/** @param {Row} row */
function claimCells(row) {
  if (!row.p) return [Object.assign(element("td", "claim", row.claim), { colSpan: 3 })];
  return ["e", "p", "s"].map((name) => {
    const cell = element("td", "number", NUMBERS[name](row) ?? (name === "e" && "any"));
    cell.dataset.name = name;
    return cell;
  });
}
