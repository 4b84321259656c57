// The page is whole without this script. It shows one view at a time, draws the arrows between
// the modules that the browser has laid out, and filters the decisions.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const hrefOf = (link) => link.getAttribute("href");
const projectName = document.title;
const search = document.querySelector("[type=search]");
let graph; // The one in sight, if any.
let chosen = []; // The chosen node, or the two ends of the chosen edge.

// Addresses

function elementAt(address) {
  try {
    return document.getElementById(decodeURIComponent(address.slice(1)));
  } catch {
    return null; // No address, or a stray % in a typed one.
  }
}

function markOnly(name, elements) {
  for (const element of all(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

function show() {
  const target = elementAt(location.hash) ?? elementAt("#overview");
  const view = target.closest(".view");
  const graphs = all(".graph", view);
  graph = graphs.find((each) => each.dataset.address === target.dataset.graph) ?? graphs[0];
  chosen = graph && /^module:|::/.test(target.id) ? endsOf(location.hash) : [];
  markOnly("current", [view, target, graph]);
  view.classList.toggle("has-choice", target !== view);
  for (const link of all(".top nav a, .row")) {
    const isCurrent = [view, target].includes(elementAt(hrefOf(link)));
    link.ariaCurrent = isCurrent ? "page" : null;
  }
  document.title = `${target.querySelector("h1, h2").textContent} · ${projectName}`;
  highlight(chosen);
  return target;
}

// Left to itself, the browser would scroll to the side panel and so lose the place in the graph.
function arrive(graphBefore) {
  history.replaceState("seen", "");
  const target = show();
  document.querySelector(".panel")?.scrollTo(0, 0);
  if (!graph || graph !== graphBefore) scrollTo(0, 0);
  const inSight = target.closest(".view").querySelector(".chosen, .row[aria-current]");
  inSight?.scrollIntoView({ block: "nearest" });
  target.focus({ preventScroll: true });
}

function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  arrive(graph);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(hrefOf(link));
});
// On Back the browser restores the scroll. An address that was typed has no state yet.
addEventListener("popstate", show);
addEventListener("hashchange", () => history.state || arrive());

// The graph

// The nodes that an address names: one for a module, and two for an edge.
function endsOf(address) {
  graph.nodes ??= new Map(all(".node", graph).map((node) => [elementAt(hrefOf(node)), node]));
  const ends = address.slice(1).split("::").map((end) => elementAt(`#${end}`));
  // A module of another package is drawn as that package.
  return ends.map((end) => graph.nodes.get(end) ?? graph.nodes.get(elementAt(end?.dataset.graph)));
}

function highlight(nodes) {
  if (!graph) return;
  const edges = all(".edge", graph).filter((edge) => {
    const [from, to] = (edge.ends ??= endsOf(hrefOf(edge)));
    if (!from || !to) return false; // Only the closest packages outside this one are drawn.
    return nodes.length > 1 ? from === nodes[0] && to === nodes[1] : edge.ends.includes(nodes[0]);
  });
  markOnly("lit", [...nodes, ...edges, ...edges.flatMap((edge) => edge.ends)]);
  markOnly("chosen", chosen);
  graph.classList.toggle("dimmed", nodes.length > 0);
  graph.classList.toggle("every", graph.querySelector("input").checked);
  draw();
}

function draw() {
  if (!graph) return;
  const boxes = new Map();
  const rows = [];
  for (const node of all(".node", graph)) {
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = node;
    if (rows.at(-1)?.top !== top) rows.push({ top, bottom: top + height, spans: [] });
    rows.at(-1).spans.push([left - 7, left + width + 7]);
    boxes.set(node, { x: left + width / 2, width, row: rows.length - 1 });
  }
  for (const edge of all(".shown, .edge.lit, .edge.broken, .every .edge", graph)) {
    const [from, to] = edge.ends.map((node) => boxes.get(node));
    if (!from || !to) continue;
    // The first path is wide and unseen, so that an arrow is easy to hit.
    while (edge.childElementCount < 2) {
      edge.append(document.createElementNS(edge.namespaceURI, "path"));
    }
    const course = route(from, to, rows);
    for (const path of all("path", edge)) path.setAttribute("d", course);
  }
}

// An arrow passes each row between its ends through a gap, and never under a label.
function route(from, to, rows) {
  const port = (box, towards) => box.x + Math.tanh((towards - box.x) / 300) * box.width * 0.4;
  const head = (direction) => `m-3.5,${-6 * direction}l3.5,${6 * direction}l3.5,${-6 * direction}`;
  const step = Math.sign(to.row - from.row);
  if (!step) {
    const side = from.x < to.x ? -1 : 1;
    const y = side < 0 ? rows[to.row].top : rows[to.row].bottom;
    const [start, end, bend] = [port(from, to.x), port(to, from.x), y + 24 * side];
    return `M${start},${y}C${start},${bend} ${end},${bend} ${end},${y}${head(-side)}`;
  }
  const [enter, leave] = step > 0 ? ["top", "bottom"] : ["bottom", "top"];
  const shift = step > 0 ? 0 : 8; // Two modules that import each other get two lines.
  let [x, y] = [port(from, to.x) + shift, rows[from.row][leave]];
  let course = `M${x},${y}`;
  const curveTo = (nextX, nextY) => {
    course += `C${x},${(y + nextY) / 2} ${nextX},${(y + nextY) / 2 - 4 * step} ${nextX},${nextY}`;
    x = nextX;
  };
  for (let index = from.row + step; index !== to.row; index += step) {
    const wanted = index === from.row + step ? (x + to.x) / 2 : x;
    const inTheWay = rows[index].spans.find(([left, right]) => left < wanted && wanted < right);
    const [left, right] = inTheWay ?? [wanted, wanted];
    const leaning = wanted + (to.x - wanted) / 4;
    curveTo(leaning < (left + right) / 2 ? left : right, rows[index][enter]);
    y = rows[index][leave];
    course += `V${y}`;
  }
  curveTo(port(to, x) + shift, rows[to.row][enter]);
  return course + head(step);
}

for (const each of all(".graph")) {
  // Once something is chosen its arrows stay, so that the pointer can reach them.
  const preview = ({ target }) => {
    const node = target.closest(".node");
    if (!chosen.length) highlight(node ? [node] : []);
  };
  each.addEventListener("mouseover", preview);
  each.addEventListener("mouseleave", preview);
  each.addEventListener("focusin", preview);
  each.addEventListener("change", () => highlight(chosen));
  each.querySelector(".drawing").addEventListener("click", ({ target }) => {
    if (!target.closest("a")) go(each.dataset.address);
  });
  new ResizeObserver(draw).observe(each);
}

// Search and filters

const fold = (text) => text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase();
const texts = new Map();

function textOf(row) {
  if (!texts.has(row)) {
    const parts = all("h2, .facts dd, .prose", elementAt(hrefOf(row)));
    const unpaddedId = row.querySelector("b").textContent.replace(/\b0+/g, "");
    texts.set(row, fold([row, ...parts].map((part) => part.textContent).join(" ") + unpaddedId));
  }
  return texts.get(row);
}

function filter() {
  const words = fold(search.value).match(/\S+/g) ?? [];
  const choices = all(".filters select").filter((select) => select.value);
  const rows = all(".row");
  for (const row of rows) {
    const fits = choices.every(({ name, value }) => row.dataset[name] === value);
    row.hidden = !fits || !words.every((word) => textOf(row).includes(word));
  }
  for (const log of all(".log")) log.hidden = !log.querySelector(".row:not([hidden])");
  const count = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").value = count ? `${count} of ${rows.length}` : "Nothing matches";
}

if (search) {
  document.querySelector(".filters").addEventListener("input", filter);
  addEventListener("pageshow", filter); // After a reload the browser may fill the filters in.
}

// The keyboard

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const rows = [search, ...all(".row:not([hidden])")];
  const place = rows.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && search && event.target !== search) {
    if (!search.offsetParent) go("#decisions");
    search.focus();
  } else if (step && place >= 0) {
    rows[place + step]?.focus();
  } else if (event.key === "Enter" && event.target === search) {
    rows[1]?.click();
  } else if (event.key === "Escape" && graph) {
    const [node] = chosen;
    go(node ? graph.dataset.address : "#modules");
    node?.focus();
  } else {
    return;
  }
  event.preventDefault();
});

document.documentElement.classList.add("scripted");
show();
addEventListener("load", () => location.hash && requestAnimationFrame(() => arrive()));
