// Finds routes through a maze, and counts words. Written with functions, loops and arrays.
let seed = 1;
function random(bound) {
  seed = (seed * 16807) % 2147483647;
  return seed % bound;
}

function push(heap, entry) {
  let at = heap.length;
  while (at > 0 && heap[(at - 1) >> 1].cost > entry.cost) {
    heap[at] = heap[(at - 1) >> 1];
    at = (at - 1) >> 1;
  }
  heap[at] = entry;
}

function pop(heap) {
  const top = heap[0];
  const last = heap.pop();
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].cost < heap[child].cost) child++;
    if (heap[child].cost >= last.cost) break;
    heap[at] = heap[child];
    at = child;
  }
  if (heap.length > 0) heap[at] = last;
  return top;
}

function makeMaze(side) {
  const cells = new Uint8Array(side * side);
  for (let y = 1; y < side - 1; y++) {
    for (let x = 1; x < side - 1; x++) cells[y * side + x] = random(6) === 0 ? 0 : 1 + random(9);
  }
  return { side: side, cells: cells };
}

function findRoute(maze, from, to) {
  const steps = [1, -1, maze.side, -maze.side];
  const cameFrom = new Map();
  const heap = [{ cell: from, previous: -1, cost: 0 }];
  while (heap.length > 0 && !cameFrom.has(to)) {
    const entry = pop(heap);
    if (cameFrom.has(entry.cell)) continue;
    cameFrom.set(entry.cell, entry.previous);
    steps.forEach(function visit(step) {
      const next = entry.cell + step;
      if (maze.cells[next] > 0 && !cameFrom.has(next)) {
        push(heap, { cell: next, previous: entry.cell, cost: entry.cost + Math.sqrt(maze.cells[next]) });
      }
    });
  }
  const route = [];
  for (let cell = to; cameFrom.has(cell); cell = cameFrom.get(cell)) route.push(cell);
  return route.reverse();
}

function describe(maze, route) {
  let text = "";
  for (let at = 1; at < route.length; at++) {
    const step = route[at] - route[at - 1];
    text += step === 1 ? "east " : step === -1 ? "west " : step === maze.side ? "south " : "north ";
  }
  return text.replace(/(\w+ )\1+/g, (run, word) => `${run.length / word.length}x${word}`);
}

/* The number of edits that turn one word into the other. */
function distance(first, second) {
  let row = [];
  for (let j = 0; j <= second.length; j++) row.push(j);
  for (let i = 0; i < first.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < second.length; j++) {
      next.push(Math.min(row[j + 1] + 1, next[j] + 1, row[j] + (first[i] === second[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[second.length];
}

function countWords(text) {
  const counts = {};
  for (const word of text.toUpperCase().split(/\s+/)) counts[word] = (counts[word] || 0) + 1;
  return Object.keys(counts)
    .sort((a, b) => counts[b] - counts[a] || (a < b ? -1 : 1))
    .map((word, _, words) => ({ word, count: counts[word], near: words.filter((other) => distance(word, other) < 2) }));
}

const maze = makeMaze(48);
const directions = [];
for (let trip = 0; trip < 8; trip++) {
  directions.push(describe(maze, findRoute(maze, 49 + random(400), 1800 + random(400))));
}
export const report = JSON.stringify({ directions, words: countWords(directions.join("\n")) }, null, 1);
