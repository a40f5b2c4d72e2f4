// The strip of a group's failures, with a bar for how much each differs.
/* global element, kindOf, weightOf, worstOf */
/* exported drawStrip, nearestOnStrip */

/** The place of each failure along the strip. @param {Failure[]} failures */
function stripOf(failures) {
  const places = failures.map(({ frame }, i) => frame ?? i);
  return { places, length: failures[0].frame === null ? failures.length : failures[0].clip_frames };
}

/** @param {Failure[]} failures @param {number} share of the strip's width */
function nearestOnStrip(failures, share) {
  const { places, length } = stripOf(failures);
  const gaps = places.map((place) => Math.abs(place + 0.5 - share * length));
  return failures[gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0)];
}

/** @param {Failure[]} failures @param {Failure} failure that is shown
 * @param {Failure} wanted which may still be loading */
function drawStrip(failures, failure, wanted) {
  const { places, length } = stripOf(failures);
  const index = failures.indexOf(failure);
  const most = weightOf(worstOf(failures));
  const canvas = /** @type {HTMLCanvasElement} */ (element("strip"));
  element("timeline").hidden = length === 1;
  element("frame").textContent =
    failure.frame === null
      ? `${index + 1} of ${length}`
      : `frame ${failure.frame} of 0–${length - 1}`;
  canvas.ariaValueText = element("frame").textContent;
  const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
  const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const pitch = width / length;
  /** @param {number} i @param {number} share of the height @param {string} color */
  const bar = (i, share, color) => {
    context.fillStyle = color;
    const thickness = Math.max(pitch > 4 ? pitch - 1 : pitch, 2);
    context.fillRect(
      Math.min(places[i] * pitch, width - 2),
      height * (1 - share),
      thickness,
      height,
    );
  };
  const heightOf = (/** @type {Failure} */ own) =>
    weightOf(own) ? Math.max(weightOf(own) / most, 0.12) : 1;
  failures.forEach((own, i) =>
    bar(i, heightOf(own), kindOf(own) === "changed" ? "#e5484d" : "#d9932a"),
  );
  bar(failures.indexOf(wanted), 1, "#ffffff40");
  bar(index, heightOf(failure), "#fff");
}
