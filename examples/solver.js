// Dijkstra's search as a pathrace solver. Put your own search in the place of findPath.
//
//   pathrace hunt --moves hex-odd-r --costs 1,2,5 --program 'mine=node examples/solver.js'
const readline = require("node:readline");

const steps = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
];
const leaps = [
    [2, 1],
    [2, -1],
    [-2, 1],
    [-2, -1],
    [1, 2],
    [1, -2],
    [-1, 2],
    [-1, -2],
];
const inRows = (dx) => [...steps, [dx, 1], [dx, -1]];
const inColumns = (dy) => [...steps, [1, dy], [-1, dy]];
// The moves from a cell.
const rules = {
    grid4: () => steps,
    knight: () => leaps,
    hex: () => [...steps, [1, -1], [-1, 1]],
    "hex-odd-r": (_x, y) => inRows(y & 1 ? 1 : -1),
    "hex-even-r": (_x, y) => inRows(y & 1 ? -1 : 1),
    "hex-odd-q": (x) => inColumns(x & 1 ? 1 : -1),
    "hex-even-q": (x) => inColumns(x & 1 ? -1 : 1),
};

function isFree({ width, height, rows }, [x, y]) {
    const inside = width === null || (x >= 0 && y >= 0 && x < width && y < height);
    return inside && (rows === null || rows[y][x] === ".");
}

function price({ costs, charge }, from, to) {
    const at = ([x, y]) => (costs ? costs[y][x] : 1);
    return charge === "mean" ? (at(from) + at(to)) / 2 : at(to);
}

// The queue is kept sorted by cost. Without costs, every new node goes to its end.
function enqueue(queue, first, node) {
    let place = queue.length;
    while (place > first && queue[place - 1].cost > node.cost) {
        place--;
    }
    queue.splice(place, 0, node);
}

function findPath(board, start, goal) {
    const least = new Map([[String(start), 0]]);
    const queue = isFree(board, start) ? [{ cell: start, cost: 0, parent: null }] : [];
    for (let next = 0; next < queue.length; ) {
        const node = queue[next++];
        const [x, y] = node.cell;
        if (x === goal[0] && y === goal[1]) {
            const path = [];
            for (let at = node; at !== null; at = at.parent) {
                path.push(at.cell);
            }
            return path.reverse();
        }
        for (const [dx, dy] of rules[board.moves](x, y)) {
            const cell = [x + dx, y + dy];
            const cost = isFree(board, cell) ? node.cost + price(board, node.cell, cell) : Infinity;
            if (cost < (least.get(String(cell)) ?? Infinity)) {
                least.set(String(cell), cost);
                enqueue(queue, next, { cell, cost, parent: node });
            }
        }
    }
    return null;
}

let board;
readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "board") {
        board = message;
    } else if (board.moves in rules) {
        console.log(JSON.stringify({ path: findPath(board, message.start, message.goal) }));
    } else {
        console.log(JSON.stringify({ skip: true }));
    }
});
