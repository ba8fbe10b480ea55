// The report's interactive roofline: draws the page's data as SVG, with switches, a tip and added points.
"use strict";

/**
 * Rates are in flop/s and B/s, and intensities in flop per byte.
 * @typedef {{label: string, text: string, value: number, colour: string, shown: boolean, chosen: boolean}}
 *   Roof
 * @typedef {{title: string, ceilings: Roof[], levels: Roof[]}} Device
 * @typedef {{name: string, level: string, colour: string, intensity: number, rate: number, share: number}}
 *   Mark whose share is of a profiled program's time, or 0
 * @typedef {{devices: Device[], marks: Mark[]}} Model
 * @typedef {{from: number, to: number, start: number, end: number}} Scale values, then their pixels
 * @typedef {{x: number, y: number}} Spot in pixels
 * @typedef {{device: Device, roof: Roof, isLevel: boolean, a: Spot, b: Spot}} Line
 * @typedef {{x: Scale, y: Scale, lines: Line[], marks: Mark[], taken: Spot[]}} Scene
 */

const REACH_PIXELS = 16;
const CHARACTER_PIXELS = 6.4;
const LINE_PIXELS = 12;
const MOST_NAMED_MARKS = 40;
const WHOLE_RADIUS = 16;
const LEAST_RADIUS = 2.2;
const NAME_CHARACTERS = 24;
const SIGNS = [{word: " (noisy)", sign: "\u2020"}, {word: " (unresolved)", sign: "\u2021"}];

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {Element} parent @param {T} tag
 */
function addHtml(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

/** @param {Element} parent @param {string} tag @param {Object<string, string | number>} attributes */
function addSvg(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} value */
function numberText(value) {
  return String(value >= 100 && value < 1e9 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** @param {Scale} scale @param {number} value */
function toPixel(scale, value) {
  return scale.start + (scale.end - scale.start) * Math.log(value / scale.from) /
    Math.log(scale.to / scale.from);
}

/** @param {Scale} scale @param {number} pixel */
function toValue(scale, pixel) {
  return scale.from * (scale.to / scale.from) ** ((pixel - scale.start) / (scale.end - scale.start));
}

/** @param {Scene} scene @param {number} intensity @param {number} rate */
function spotOf(scene, intensity, rate) {
  return {x: toPixel(scene.x, intensity), y: toPixel(scene.y, rate)};
}

/** @param {Roof[]} roofs */
function shownValues(roofs) {
  return roofs.filter(roof => roof.shown).map(roof => roof.value);
}

/** The devices with a roof switched on.
 * @param {Model} model */
function shownDevices(model) {
  return model.devices.filter(device => shownValues([...device.ceilings, ...device.levels]).length > 0);
}

/**
 * The axes hold every mark, and every corner of the shown roofs with each other or with the chosen ones.
 * @param {Model} model @param {number} width @param {number} height
 * @returns {Scene}
 */
function sceneOf(model, width, height) {
  const intensities = model.marks.map(mark => mark.intensity), rates = model.marks.map(mark => mark.rate);
  const devices = shownDevices(model);
  for (const device of devices.length > 0 ? devices : model.devices) {
    const levels = device.levels.filter(roof => roof.shown || roof.chosen);
    for (const ceiling of device.ceilings.filter(roof => roof.shown || roof.chosen)) {
      rates.push(ceiling.value, ...levels.map(level => level.value / 16));
      intensities.push(1 / 16, ...levels.map(level => ceiling.value / level.value));
    }
  }
  /** @param {number[]} values @param {number} below @param {number} above */
  const range = (values, below, above) => ({
    from: values.reduce((a, b) => Math.min(a, b)) / below, to: values.reduce((a, b) => Math.max(a, b)) * above
  });
  return {
    x: {...range(intensities, 2, width < 600 ? 30 : 12), start: 58, end: width - 10},
    y: {...range(rates, 2, 2), start: height - 42, end: 8},
    lines: [], marks: model.marks, taken: []
  };
}

/** A level ends under the highest ceiling, and a ceiling starts on the highest level.
 * @param {Scene} scene @param {Device} device */
function addLines(scene, device) {
  const ceilings = shownValues(device.ceilings), levels = shownValues(device.levels);
  const top = ceilings.length > 0 ? Math.max(...ceilings) : scene.y.to;
  for (const roof of device.levels.filter(level => level.shown)) {
    const from = Math.max(scene.x.from, scene.y.from / roof.value);
    const to = Math.min(scene.x.to, top / roof.value);
    if (from < to)
      scene.lines.push({device, roof, isLevel: true, a: spotOf(scene, from, from * roof.value),
        b: spotOf(scene, to, to * roof.value)});
  }
  for (const roof of device.ceilings.filter(ceiling => ceiling.shown)) {
    const from = Math.max(scene.x.from, levels.length > 0 ? roof.value / Math.max(...levels) : 0);
    scene.lines.push({device, roof, isLevel: false, a: spotOf(scene, from, roof.value),
      b: spotOf(scene, scene.x.to, roof.value)});
  }
}

/** Powers of ten, thinned or filled in to leave `room` pixels each.
 * @param {Scale} scale @param {number} room */
function ticksOf(scale, room) {
  const decade = Math.abs(toPixel(scale, 10) - toPixel(scale, 1)), stride = Math.ceil(room / decade);
  const multiples = decade > 4 * room ? [1, 2, 5] : [1], ticks = [];
  for (let power = Math.floor(Math.log10(scale.from)); 10 ** power <= scale.to; power += stride)
    ticks.push(...multiples.map(multiple => multiple * 10 ** power));
  return ticks.filter(tick => tick >= scale.from && tick <= scale.to);
}

/** @param {Element} svg @param {Scene} scene */
function drawAxes(svg, {x, y}) {
  for (const tick of ticksOf(x, 44)) {
    const at = toPixel(x, tick);
    addSvg(svg, "line", {class: "grid", x1: at, x2: at, y1: y.start, y2: y.end});
    addSvg(svg, "text", {x: at, y: y.start + 16, "text-anchor": "middle"}, numberText(tick));
  }
  for (const tick of ticksOf(y, 24)) {
    const at = toPixel(y, tick);
    addSvg(svg, "line", {class: "grid", x1: x.start, x2: x.end, y1: at, y2: at});
    addSvg(svg, "text", {x: x.start - 5, y: at + 4, "text-anchor": "end"}, numberText(tick / 1e9));
  }
  addSvg(svg, "rect",
    {class: "frame", x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end});
  addSvg(svg, "text", {x: (x.start + x.end) / 2, y: y.start + 36, "text-anchor": "middle"},
    "Arithmetic intensity (flop/B)");
  addSvg(svg, "text", {transform: `translate(12 ${(y.start + y.end) / 2}) rotate(-90)`,
    "text-anchor": "middle"}, "Performance (GFLOP/s)");
}

/** Spots along a text's middle, which stand for the room that it takes.
 * @param {Spot} start @param {number} angle @param {string} text */
function spotsOfText(start, angle, text) {
  return Array.from(text, (_, i) => ({
    x: start.x + Math.cos(angle) * (i + 0.5) * CHARACTER_PIXELS,
    y: start.y + Math.sin(angle) * (i + 0.5) * CHARACTER_PIXELS
  }));
}

/** Writes the text at the first start that has room, or not at all; the tip still names the thing.
 * @param {Element} svg @param {Scene} scene @param {Spot[]} starts @param {number} angle
 * @param {string} text @param {Roof} [roof] whose own line the text may cover */
function drawLabel(svg, scene, starts, angle, text, roof) {
  /** @param {Spot} spot */
  const isFree = spot => spot.x > scene.x.start + 4 && spot.x < scene.x.end - 4 && spot.y > scene.y.end + 6 &&
    spot.y < scene.y.start - 6 && scene.taken.every(other => distance(spot, other) >= LINE_PIXELS) &&
    scene.lines.every(line => line.roof === roof || distance(spot, nearestOn(line, spot)) >= LINE_PIXELS / 2);
  const start = starts.find(spot => spotsOfText(spot, angle, text).every(isFree));
  if (!start)
    return;
  scene.taken.push(...spotsOfText(start, angle, text));
  addSvg(svg, "text", {class: "label", fill: roof ? roof.colour : "#222", y: 4,
    transform: `translate(${start.x} ${start.y}) rotate(${angle * 180 / Math.PI})`}, text);
}

/** Levels are labelled from their lower end and ceilings from their right; above the line if there is room.
 * @param {Element} svg @param {Scene} scene @param {Line} line */
function labelLine(svg, scene, {roof, isLevel, a, b}) {
  const angle = Math.atan2(b.y - a.y, b.x - a.x), cos = Math.cos(angle), sin = Math.sin(angle);
  const text = SIGNS.reduce((all, {word, sign}) => all.replace(word, sign), `${roof.label} ${roof.text}`);
  const room = distance(a, b) - text.length * CHARACTER_PIXELS;
  const starts = [];
  for (const side of [9, -9, 0])
    for (let along = 6; along < room; along += 10) {
      const run = isLevel ? along : room - along;
      starts.push({x: a.x + cos * run + sin * side, y: a.y + sin * run - cos * side});
    }
  drawLabel(svg, scene, starts, angle, text, roof);
}

/** @param {string} name */
function cutName(name) {
  const letters = Array.from(name);
  return letters.length > NAME_CHARACTERS ? `${letters.slice(0, NAME_CHARACTERS - 1).join("")}\u2026` : name;
}

/** The area goes with the share of the time.
 * @param {Scene} scene @param {Mark} mark */
function radiusOf(scene, mark) {
  if (mark.share > 0)
    return Math.max(LEAST_RADIUS, WHOLE_RADIUS * Math.sqrt(mark.share));
  return scene.marks.length <= MOST_NAMED_MARKS ? 5.5 : 3;
}

/** A name stays whole where its start is another's too.
 * @param {Element} svg @param {Scene} scene @param {Mark} mark */
function labelMark(svg, scene, mark) {
  const {x, y} = spotOf(scene, mark.intensity, mark.rate), cut = cutName(mark.name);
  const text = scene.marks.some(({name}) => name !== mark.name && cutName(name) === cut) ? mark.name : cut;
  const width = Array.from(text).length * CHARACTER_PIXELS, gap = Math.max(10, radiusOf(scene, mark) + 4);
  const starts = [0, 14, -14].flatMap(drop => [{x: x + gap, y: y + drop}, {x: x - gap - width, y: y + drop}]);
  drawLabel(svg, scene, starts, 0, text);
}

/** Names the devices in their colours; on paper the switches are not there to do so.
 * @param {Model} model */
function writeKey(model) {
  byId("key").textContent = "";
  for (const device of shownDevices(model))
    addHtml(byId("key"), "span", `\u2014 ${device.title}`).style.color = device.ceilings[0].colour;
  const roofs = model.devices.flatMap(device => [...device.ceilings, ...device.levels]);
  for (const {word, sign} of SIGNS)
    if (roofs.some(roof => roof.shown && roof.text.endsWith(word)))
      addHtml(byId("key"), "span", sign + word.replace(/[()]/g, ""));
  if (model.marks.some(mark => mark.share > 0))
    addHtml(byId("key"), "span", "A mark's area shows its share of the time.");
}

/** @param {Model} model */
function draw(model) {
  const svg = byId("drawing"), width = Math.max(280, byId("canvas").clientWidth);
  const height = Math.max(360, Math.round(width * 0.58)), scene = sceneOf(model, width, height);
  svg.textContent = "";
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  model.devices.forEach(device => addLines(scene, device));
  drawAxes(svg, scene);
  writeKey(model);
  for (const {roof, a, b} of scene.lines)
    addSvg(svg, "line", {class: "roof", stroke: roof.colour, x1: a.x, y1: a.y, x2: b.x, y2: b.y});
  const areFew = scene.marks.length <= MOST_NAMED_MARKS;
  // A large mark would hide the small ones under it.
  for (const mark of [...scene.marks].sort((a, b) => radiusOf(scene, b) - radiusOf(scene, a))) {
    const spot = spotOf(scene, mark.intensity, mark.rate), r = radiusOf(scene, mark);
    addSvg(svg, "circle", {class: "mark", fill: mark.colour, cx: spot.x, cy: spot.y, r});
    const rim = Math.max(0, r - LINE_PIXELS / 2);
    if (areFew)
      scene.taken.push(...[-rim, rim].flatMap(by => [{...spot, x: spot.x + by}, {...spot, y: spot.y + by}]));
  }
  scene.lines.forEach(line => labelLine(svg, scene, line));
  scene.marks.filter((mark, i) => areFew && (i === 0 || scene.marks[i - 1].name !== mark.name))
    .forEach(mark => labelMark(svg, scene, mark));
  return scene;
}

/** @param {Spot} a @param {Spot} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Line} line @param {Spot} spot */
function nearestOn({a, b}, spot) {
  const along = ((spot.x - a.x) * (b.x - a.x) + (spot.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
  const part = Math.min(1, Math.max(0, along));
  return {x: a.x + part * (b.x - a.x), y: a.y + part * (b.y - a.y)};
}

/** @param {number} intensity @param {number} rate */
function placeText(intensity, rate) {
  return `${numberText(rate / 1e9)} GFLOP/s at ${numberText(intensity)} flop/B`;
}

/** What lies within reach of the pointer, marks before lines; or "".
 * @param {Scene} scene @param {Spot} at */
function tipText(scene, at) {
  let reach = REACH_PIXELS, text = "";
  for (const mark of scene.marks) {
    const gap = distance(at, spotOf(scene, mark.intensity, mark.rate));
    if (gap < reach) {
      reach = gap;
      text = `${mark.name}${mark.level && ` (${mark.level})`}\n${placeText(mark.intensity, mark.rate)}` +
        (mark.share > 0 ? `\n${numberText(100 * mark.share)}% of the time` : "");
    }
  }
  for (const line of text ? [] : scene.lines) {
    const spot = nearestOn(line, at);
    if (distance(at, spot) < reach) {
      reach = distance(at, spot);
      text = `${line.device.title}\n${line.roof.label}: ${line.roof.text}\n` +
        placeText(toValue(scene.x, spot.x), toValue(scene.y, spot.y));
    }
  }
  return text;
}

/** @param {Scene} scene @param {PointerEvent} event */
function showTip(scene, event) {
  const box = byId("drawing").getBoundingClientRect(), tip = byId("tip");
  const at = {x: event.clientX - box.left, y: event.clientY - box.top};
  tip.textContent = tipText(scene, at);
  tip.hidden = !tip.textContent;
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(at.x + 12, box.width - tip.offsetWidth - 1))}px`;
  tip.style.top = `${at.y + 16}px`;
}

/** @param {Device} device @param {() => void} redraw */
function addSwitches(device, redraw) {
  const group = addHtml(byId("switches"), "fieldset");
  addHtml(group, "legend", device.title);
  for (const roof of [...device.ceilings, ...device.levels]) {
    const label = addHtml(group, "label"), box = addHtml(label, "input");
    Object.assign(box, {type: "checkbox", checked: roof.shown});
    box.style.accentColor = roof.colour;
    label.append(` ${roof.label}`);
    box.addEventListener("change", () => {
      roof.shown = box.checked;
      redraw();
    });
  }
}

/** Holds a mark against the device's chosen ceiling and level.
 * @param {Device} device @param {Mark} mark */
function boundText(device, mark) {
  const [ceiling] = device.ceilings.filter(roof => roof.chosen);
  const [level] = device.levels.filter(roof => roof.chosen);
  const bound = Math.min(ceiling.value, level.value * mark.intensity);
  const binding = bound < ceiling.value ? level : ceiling;
  return `${mark.rate > bound ? "above" : `${numberText(100 * mark.rate / bound)}% of`} the ` +
    `${numberText(bound / 1e9)} GFLOP/s that ${binding.label} allows on ${device.title}`;
}

/** @param {Model} model @param {() => void} redraw */
function addMarkFromForm(model, redraw) {
  /** @param {string} id */
  const field = id => /** @type {HTMLInputElement} */ (byId(id));
  const mark = {name: field("point-name").value.trim() || "point", level: "", colour: "#000", share: 0,
    intensity: field("point-intensity").valueAsNumber, rate: field("point-rate").valueAsNumber * 1e9};
  const bounds = shownDevices(model).map(device => `; ${boundText(device, mark)}`).join("");
  const item = addHtml(byId("added"), "li", `${mark.name}: ${placeText(mark.intensity, mark.rate)}${bounds}`);
  addHtml(item, "button", "Remove").addEventListener("click", () => {
    model.marks.splice(model.marks.indexOf(mark), 1);
    item.remove();
    redraw();
  });
  model.marks.push(mark);
  redraw();
}

function main() {
  /** @type {Model} */
  const model = JSON.parse(byId("roofline-data").textContent || "");
  byId("interactive").hidden = false;
  let scene = draw(model);
  const redraw = () => {
    scene = draw(model);
    byId("tip").hidden = true;
  };
  model.devices.forEach(device => addSwitches(device, redraw));
  byId("canvas").addEventListener("pointermove", event => showTip(scene, event));
  byId("canvas").addEventListener("pointerdown", event => showTip(scene, event));
  byId("canvas").addEventListener("mouseleave", () => {
    byId("tip").hidden = true;
  });
  byId("add-point").addEventListener("submit", event => {
    event.preventDefault();
    addMarkFromForm(model, redraw);
  });
  window.addEventListener("resize", redraw);
}

main();
