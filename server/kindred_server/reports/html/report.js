"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const findings = [...document.querySelectorAll("#findings > details")].map((element, index) => ({
  element,
  text: element.textContent.toLowerCase(),
  ...data[index],
}));

// Strings given to `append` become text nodes, so source text is never read as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function pane(listing, entry) {
  const code = make("pre", {});
  for (let index = 0; index < listing.pieces.length; index += 2) {
    const [className, text] = listing.pieces.slice(index, index + 2);
    code.append(className ? make(className.includes("shared") ? "mark" : "span", { className }, text) : text);
  }
  const numbers = code.textContent.split("\n").map((_, offset) => listing.line + offset);
  if (listing.cut) code.append(make("span", { className: "comment" }, "\n… the rest is left out"));
  const gutter = make("pre", { className: "gutter", ariaHidden: "true" }, numbers.join("\n"));
  const label = { role: "region", ariaLabel: entry.querySelector("b").textContent };
  return make(
    "figure",
    {},
    make("figcaption", {}, ...entry.cloneNode(true).childNodes),
    make("div", { className: "code", tabIndex: 0, ...label }, gutter, code),
  );
}

function draw({ element, listings }) {
  if (!element.open || element.querySelector(".panes")) return;
  const [first, ...entries] = element.querySelectorAll("li");
  const panes = make("div", { className: "panes" }, pane(listings[0], first), pane(listings[1], entries[0]));
  element.append(panes);
  element.querySelector("ol").hidden = entries.length === 1;
  const buttons = listings.slice(1).map((listing, index) => {
    const button = make("button", { type: "button", ariaPressed: index === 0 }, ...entries[index].childNodes);
    button.addEventListener("click", () => {
      for (const other of buttons) other.ariaPressed = other === button;
      panes.lastChild.replaceWith(pane(listing, button));
    });
    entries[index].append(button);
    return button;
  });
}

function filter() {
  const [kind, confidence, inPackage, inTopic] = ["kind", "confidence", "package", "topic"].map((id) => byId(id).value);
  const words = byId("text").value.toLowerCase().split(/\s+/);
  const shown = findings.filter(({ element, text, homes }) => {
    const matches =
      (!kind || element.dataset.kind === kind) &&
      Number(element.dataset.confidence) >= Number(confidence) &&
      homes.some(([name, topic]) => (!inPackage || name === inPackage) && (!inTopic || topic === inTopic)) &&
      words.every((word) => text.includes(word));
    element.hidden = !matches;
    return matches;
  });
  const lines = shown.reduce((sum, { element }) => sum + Number(element.dataset.saving), 0);
  const [count, total, saving] = [shown.length, findings.length, lines].map((number) => number.toLocaleString("en"));
  byId("count").textContent = `Showing ${count} of ${total}, largest saving first. Lines to save: ${saving}.`;
  for (const bar of document.querySelectorAll(".bar")) bar.ariaPressed = byId(bar.dataset.filter).value === bar.value;
}

function step(offset) {
  const shown = findings.map(({ element }) => element).filter((element) => !element.hidden);
  const current = shown.indexOf(document.activeElement.closest("details"));
  shown[current < 0 ? 0 : current + offset]?.querySelector("summary").focus();
}

function onKey(event) {
  const action = { "/": () => byId("text").focus(), j: () => step(1), k: () => step(-1) }[event.key];
  if (event.key === "Enter" && event.target === byId("text")) {
    event.preventDefault();
    step(1);
  } else if (action && !event.target.matches("input, select") && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    action();
  }
}

byId("theme").addEventListener("change", (event) => (document.documentElement.style.colorScheme = event.target.value));
if (findings.length) {
  for (const finding of findings) {
    finding.element.addEventListener("toggle", () => draw(finding));
    draw(finding);
  }
  for (const bar of document.querySelectorAll(".bar")) {
    bar.addEventListener("click", () => {
      const choice = byId(bar.dataset.filter);
      choice.value = choice.value === bar.value ? "" : bar.value;
      filter();
    });
  }
  byId("filters").addEventListener("input", filter);
  byId("clear").addEventListener("click", () => {
    byId("filters").reset();
    filter();
  });
  document.addEventListener("keydown", onKey);
  filter();
}
