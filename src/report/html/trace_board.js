// Where a board's cells lie, and what is on them. Neighbours' centres are 1 apart.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Board {
    static hexagonRadius = 1 / Math.sqrt(3);

    constructor(data) {
        Object.assign(this, data);
        this.upright = data.hexagons === "columns";
        this.linePitch = data.hexagons ? Math.sqrt(3) / 2 : 1;
        this.tileRows = [];
        for (const [key, cells] of Object.entries(data.tiles)) {
            const [column, row] = key.split(",").map(Number);
            this.tileRows[row] ??= [];
            this.tileRows[row][column] = cells;
        }
    }

    // How far a row of cells lies to the right, or an upright board's column lies lower.
    shift(line) {
        if (this.hexagons === "axial") return line / 2;
        return this.hexagons && Math.abs(line % 2) === this.shifted ? 0.5 : 0;
    }

    centreX(x, y) {
        return this.upright ? x * this.linePitch : x + this.shift(y);
    }

    centreY(x, y) {
        return this.upright ? y + this.shift(x) : y * this.linePitch;
    }

    centre(x, y) {
        return [this.centreX(x, y), this.centreY(x, y)];
    }

    // Near a hexagon's corners, this may give its neighbour.
    cellNear(left, top) {
        const line = Math.round((this.upright ? left : top) / this.linePitch);
        const place = Math.round((this.upright ? top : left) - this.shift(line));
        return this.upright ? [line, place] : [place, line];
    }

    // Around a cell's centre.
    corners() {
        const count = this.hexagons ? 6 : 4;
        const radius = this.hexagons ? Board.hexagonRadius : Math.SQRT1_2;
        return Array.from({ length: count }, (_, i) => {
            const angle = (2 * Math.PI * (i + (this.upright ? 0 : 0.5))) / count;
            return [radius * Math.cos(angle), radius * Math.sin(angle)];
        });
    }

    // "#" for a wall, "." or a letter for a cost, "?" if it is not in the page, "" off the board.
    ground(x, y) {
        if (this.width > 0 && (x < 0 || y < 0 || x >= this.width || y >= this.height)) return "";
        if (!this.mapped) return ".";
        const side = this.tileSide;
        const tile = this.tileRows[Math.floor(y / side)]?.[Math.floor(x / side)];
        return tile ? tile[(y % side) * side + (x % side)] : "?";
    }

    name(x, y) {
        return `(${x + this.origin},${y + this.origin})`;
    }
}
