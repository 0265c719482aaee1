// Where a board's cells lie, and what is on them. Neighbours' centres are 1 apart.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Board {
    static hexagonRadius = 1 / Math.sqrt(3);
    static plain = ".".charCodeAt(0);
    static unknown = "?".charCodeAt(0);

    constructor(data) {
        Object.assign(this, data);
        this.tileBits = Math.log2(data.tileSide);
        this.upright = data.hexagons === "columns";
        this.linePitch = data.hexagons ? Math.sqrt(3) / 2 : 1;
        this.tileRows = [];
        for (const [key, cells] of Object.entries(data.tiles)) {
            const [column, row] = key.split(",").map(Number);
            this.tileRows[row] ??= [];
            this.tileRows[row][column] = new TextEncoder().encode(cells);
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

    // No cell reaches past these.
    bounds() {
        if (!(this.width > 0)) return { low: [-Infinity, -Infinity], high: [Infinity, Infinity] };
        return { low: [-1, -1], high: this.centre(this.width + 1, this.height + 1) };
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

    // The code of "#" for a wall, of "." or a letter for a cost, or of "?" if the cell is not in the
    // page. It is 0 off the board.
    ground(x, y) {
        if (this.width > 0 && (x < 0 || y < 0 || x >= this.width || y >= this.height)) return 0;
        if (!this.mapped) return Board.plain;
        const bits = this.tileBits;
        const last = this.tileSide - 1;
        const tile = this.tileRows[y >> bits]?.[x >> bits];
        return tile ? tile[((y & last) << bits) + (x & last)] : Board.unknown;
    }

    // Such as "wall" or "costs 3"; nothing for a free cell of a plain board.
    describeGround(x, y) {
        const mark = String.fromCharCode(this.ground(x, y));
        const [least, most] = this.cost_ranges[mark] ?? [];
        if (mark === "#") return "wall";
        if (!this.dearest || !least) return "";
        return least === most ? `costs ${least}` : `costs ${least} to ${most}`;
    }

    isSquare(x, y) {
        return this.chess && x >= 0 && x < 26 && y >= 0;
    }

    name(x, y) {
        if (this.isSquare(x, y)) return `${String.fromCharCode(97 + x)}${y + 1}`;
        return `(${x + this.origin},${y + this.origin})`;
    }
}
