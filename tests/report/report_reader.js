// Appended to a report by report.bats: uses the page as a reader would, and leaves what it saw in #seen.
"use strict";

window.addEventListener("load", () => {
  /** @param {string} selector */
  const all = selector => /** @type {HTMLInputElement[]} */ (Array.from(document.querySelectorAll(selector)));

  /** The tip's text with the pointer on the middle of an element.
   * @param {Element} element */
  function hover(element) {
    const box = element.getBoundingClientRect();
    element.dispatchEvent(new PointerEvent("pointermove",
      {bubbles: true, clientX: box.left + box.width / 2, clientY: box.top + box.height / 2}));
    return all("#tip")[0].hidden ? "" : all("#tip")[0].textContent;
  }

  /** @param {string} name */
  function toggle(name) {
    all("#switches label").filter(label => String(label.textContent).trim() === name)[0].click();
    return all(".roof").length;
  }

  /** @param {string[]} values */
  function addPoint(...values) {
    all("#add-point input").forEach((input, i) => Object.assign(input, {value: values[i]}));
    all("#add-point button")[0].click();
    return all(".mark").length;
  }

  /** @type {Object<string, unknown>} */
  const seen = {
    pictures: Array.from(document.images).map(image => image.naturalWidth > 0),
    injected: all("b, i").length,
    lines: [all(".roof").length, toggle("L1"), toggle("L1"), toggle("FP32 peak")],
    roofTips: all(".roof").map(hover),
    marks: [all(".mark").length, addPoint("bad", "-1", "5"), addPoint("<b>mine</b>", "2", "25")],
    radii: all(".mark").map(mark => Number(mark.getAttribute("r"))),
    markTips: all(".mark").map(hover),
    added: all("#added li")[0].textContent,
    injectedLater: all("b, i").length
  };
  all("#added button")[0].click();
  seen.marksAfterRemoval = all(".mark").length;
  all("#switches input:checked").forEach(box => box.click());
  seen.linesWithAllOff = all(".roof").length;
  document.body.style.width = "360px";
  window.dispatchEvent(new Event("resize"));
  seen.phoneOverflow = document.body.scrollWidth - document.body.clientWidth;

  const output = document.body.appendChild(document.createElement("output"));
  Object.assign(output, {id: "seen", textContent: btoa(JSON.stringify(seen))});
});
