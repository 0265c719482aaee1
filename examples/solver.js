// Breadth-first search as a pathrace solver. Put your own search in the place of findPath.
//
//   pathrace hunt --moves grid4 --program 'mine=node examples/solver.js'
'use strict';
const readline = require('readline');

const steps = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const leaps = [[2, 1], [2, -1], [-2, 1], [-2, -1], [1, 2], [1, -2], [-1, 2], [-1, -2]];
const rules = {
    grid4: steps,
    knight: leaps
};

function isFree({width, height, rows}, x, y) {
    const inside = width === null || (x >= 0 && y >= 0 && x < width && y < height);
    return inside && (rows === null || rows[y][x] === '.');
}

function findPath(board, start, goal) {
    const parents = new Map([[String(start), null]]);
    const queue = [start];
    for (const [x, y] of queue) {
        if (x === goal[0] && y === goal[1]) {
            const path = [];
            for (let at = goal; at !== null; at = parents.get(String(at))) {
                path.push(at);
            }
            return path.reverse();
        }
        for (const [dx, dy] of rules[board.moves]) {
            const to = [x + dx, y + dy];
            if (isFree(board, ...to) && !parents.has(String(to))) {
                parents.set(String(to), [x, y]);
                queue.push(to);
            }
        }
    }
    return null;
}

let board;
readline.createInterface({input: process.stdin}).on('line', (line) => {
    const message = JSON.parse(line);
    if (message.type === 'board') {
        board = message;
    } else if (board.moves in rules) {
        console.log(JSON.stringify({path: findPath(board, message.start, message.goal)}));
    } else {
        console.log(JSON.stringify({skip: true}));
    }
});
