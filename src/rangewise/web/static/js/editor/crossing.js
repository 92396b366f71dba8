// Which cells a pointer's move passes through.

/**
 * Whether the line between two points enters the diamond inside `box`. Any drag along a row or a column does, and one
 * along the diagonal does not catch the cells whose corners it cuts.
 * @param {DOMRect} box
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export function crosses(box, from, to) {
  const [x, y] = [(from.x - box.x) / box.width - 0.5, (from.y - box.y) / box.height - 0.5];
  const [dx, dy] = [(to.x - from.x) / box.width, (to.y - from.y) / box.height];
  // The line is nearest to the middle at one of its ends, or where it meets one of the cell's axes.
  const nearest = [0, 1, -x / dx, -y / dy].filter((along) => along >= 0 && along <= 1);
  return nearest.some((along) => Math.abs(x + along * dx) + Math.abs(y + along * dy) <= 0.5);
}
