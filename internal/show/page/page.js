"use strict";

const PAGE_ROWS = 100;
const { rows, blockRows, blocks } = JSON.parse(document.getElementById("data").textContent);
const find = (selector) => document.querySelector(selector);
const view = { status: "", sort: "status", descending: false, start: 0, rows: [] };

rows.forEach((row, index) => {
  row.index = index;
  row.text = [row.status, row.subject, row.claim, row.finding, row.origin, row.id, row.source].join("\n").toLowerCase();
  row.numbers = row.p ? [`e=${row.e}`, `p=${row.p}`, `s=${row.s}`] : [];
});

// Strings are appended as text, so nothing from the inputs is ever parsed as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function sortKey(row) {
  if (view.sort === "status") return row.index;
  const value = row[view.sort];
  return value && ["e", "p", "s"].includes(view.sort) ? BigInt(value) : value;
}

// Rows without the key come last in either direction, and ties stay failures first.
function compare([a], [b]) {
  if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
  return ((a > b) - (a < b)) * (view.descending ? -1 : 1);
}

function select() {
  const words = find("#filter").value.toLowerCase().replace(/\b([eps])\s*=\s*/g, "$1=").split(/[\s,]+/);
  const matches = (row, word) => (/^[eps]=-?\d+$/.test(word) ? row.numbers.includes(word) : row.text.includes(word));
  view.rows = rows
    .filter((row) => (!view.status || row.status === view.status) && words.every((word) => matches(row, word)))
    .map((row) => [sortKey(row), row])
    .sort(compare)
    .map(([, row]) => row);
  show(0);
}

function show(start) {
  const total = view.rows.length;
  const end = Math.min(start + PAGE_ROWS, total);
  const count = (n) => n.toLocaleString("en");
  view.start = start;
  find("#results > tbody").replaceChildren(...view.rows.slice(start, end).map(resultRow));
  find("#shown").textContent = total ? `Rows ${count(start + 1)}–${count(end)} of ${count(total)}` : "No row matches.";
  find("#previous").hidden = find("#next").hidden = total <= PAGE_ROWS;
  find("#previous").disabled = start === 0;
  find("#next").disabled = find("#more").hidden = end === total;
}

function claimCells(row) {
  if (!row.p) return [Object.assign(element("td", "claim", row.claim), { colSpan: 3 })];
  return ["e", "p", "s"].map((name) => {
    const cell = element("td", "number", row[name]);
    cell.dataset.name = name;
    return cell;
  });
}

function resultRow(row) {
  const button = element("button", row.status, row.status);
  button.setAttribute("aria-expanded", false);
  const line = element("tr", "result",
    element("td", "", button),
    element("td", "subject", row.subject),
    ...claimCells(row),
    element("td", "finding", row.finding),
    element("td", "where", row.id && element("b", "", row.id), row.origin));
  let opened;
  line.addEventListener("click", (event) => {
    if (event.target !== button && getSelection().containsNode(line, true) && !getSelection().isCollapsed) return;
    opened?.remove();
    opened = opened ? undefined : detailRow(row);
    if (opened) line.after(opened);
    button.setAttribute("aria-expanded", Boolean(opened));
  });
  return line;
}

function detailRow(row) {
  const cell = Object.assign(element("td"), { colSpan: 7 });
  unpack(row).then(
    (detail) => cell.append(...detailParts(detail).filter(Boolean)),
    (error) => cell.append(`This browser could not unpack the details: ${error}`));
  return element("tr", "detail", cell);
}

async function unpack(row) {
  const bytes = Uint8Array.from(atob(blocks[Math.floor(row.index / blockRows)]), (c) => c.charCodeAt(0));
  const block = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return block[row.index % blockRows];
}

function detailParts({ facts, checks, plot, caption }) {
  const checkRow = (check) => element("tr", "",
    check.ok ? element("td", "holds", "holds") : element("td", "fails", "FAILS"),
    element("td", "", check.name),
    element("td", "", check.detail));
  return [
    element("dl", "", ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)])),
    checks.length && element("table", "checks", ...checks.map(checkRow)),
    plot && element("figure", "", new DOMParser().parseFromString(plot, "image/svg+xml").documentElement),
    caption && element("p", "aside", caption),
  ];
}

find("#filter").addEventListener("input", select);
find("#previous").addEventListener("click", () => show(view.start - PAGE_ROWS));
find("#next").addEventListener("click", () => show(view.start + PAGE_ROWS));
find("#more").addEventListener("click", () => {
  show(view.start + PAGE_ROWS);
  find("nav").scrollIntoView();
});
for (const button of document.querySelectorAll("#statuses button")) {
  button.addEventListener("click", () => {
    find("#statuses [aria-pressed=true]").setAttribute("aria-pressed", false);
    button.setAttribute("aria-pressed", true);
    view.status = button.dataset.status;
    select();
  });
}
for (const heading of document.querySelectorAll("[data-sort]")) {
  heading.addEventListener("click", () => {
    view.descending = view.sort === heading.dataset.sort && !view.descending;
    view.sort = heading.dataset.sort;
    find("[aria-sort]").removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
    select();
  });
}

select();
if (rows.length === 1) find(".result").click();
