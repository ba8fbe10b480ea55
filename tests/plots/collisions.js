// For a page of charts: lists each text that leaves its picture or touches a text, a line or a mark.
"use strict";

// Of Arial's ink, in font sizes from the baseline.
const ASCENT = 0.73;
const DESCENT = 0.2;
const GRID = "rgb(228, 228, 228)";

function inkOf(text) {
  const box = text.getBBox(), size = parseFloat(getComputedStyle(text).fontSize);
  const baseline = text.getStartPositionOfChar(0).y;
  return {name: text.textContent.trim(), matrix: text.getScreenCTM(), left: box.x, right: box.x + box.width,
    top: baseline - ASCENT * size, bottom: baseline + DESCENT * size};
}

function spotsOfInk({matrix, left, right, top, bottom}) {
  const spots = [];
  for (let x = left; x < right + 2; x += 2)
    for (const y of [top, (top + bottom) / 2, bottom])
      spots.push(new DOMPoint(Math.min(x, right), y).matrixTransform(matrix));
  return spots;
}

function spotsOfPath(path) {
  const matrix = path.getScreenCTM();
  return Array.from({length: Math.ceil(path.getTotalLength() / 3)},
    (_, i) => path.getPointAtLength(i * 3).matrixTransform(matrix));
}

function spotsOfMark(mark) {
  const {x, y, width, height} = mark.getBoundingClientRect();
  return [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]]
    .map(([across, down]) => ({x: x + across * width, y: y + down * height}));
}

function covers({matrix, left, right, top, bottom}, spots) {
  const {a, b, c, d, e, f} = matrix.inverse();
  return spots.some(spot => {
    const x = a * spot.x + c * spot.y + e, y = b * spot.x + d * spot.y + f;
    return x > left && x < right && y > top && y < bottom;
  });
}

function collisionsIn(svg) {
  const page = svg.getBoundingClientRect();
  const inks = [...svg.querySelectorAll("text")].filter(text => text.textContent.trim()).map(inkOf);
  const texts = inks.map(spotsOfInk);
  const lines = [...svg.querySelectorAll("path")]
    .filter(path => !path.closest("defs") && getComputedStyle(path).stroke !== GRID).flatMap(spotsOfPath);
  const marks = [...svg.querySelectorAll("use")].filter(mark => !mark.closest("defs")).flatMap(spotsOfMark);
  const found = inks.length === 0 ? ["no text"] : [];
  inks.forEach((ink, i) => {
    if (texts[i].some(({x, y}) => x < page.left || x > page.right || y < page.top || y > page.bottom))
      found.push(`"${ink.name}" is clipped`);
    found.push(...inks.filter((_, k) => k !== i && covers(ink, texts[k]))
      .map(other => `"${ink.name}" covers "${other.name}"`));
    if (covers(ink, lines))
      found.push(`"${ink.name}" covers a line`);
    if (covers(ink, marks))
      found.push(`"${ink.name}" covers a mark`);
  });
  return found.map(fault => `${svg.parentElement.id}: ${fault}`);
}

const charts = [...document.querySelectorAll("div > svg")];
const result = document.createElement("output");
result.textContent = ["", ...charts.flatMap(collisionsIn), `${charts.length} charts`, ""].join("\n");
document.body.replaceChildren(result);
