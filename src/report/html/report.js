// Sorts a table by the column whose heading is clicked; a second click reverses it.
for (const heading of document.querySelectorAll("th")) {
    heading.addEventListener("click", () => {
        const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        const body = heading.closest("table").tBodies[0];
        const rows = [...body.rows].sort((first, second) => {
            const [a, b] = [first.cells[heading.cellIndex], second.cells[heading.cellIndex]];
            if (!("value" in a.dataset)) return sign * a.textContent.localeCompare(b.textContent);
            // A cell with no figure comes last, either way.
            const blank = (a.dataset.value === "") - (b.dataset.value === "");
            return blank || sign * (a.dataset.value - b.dataset.value);
        });
        body.append(...rows);
    });
}
