// Filters and sorts the grid. Without it, the page is whole but fixed.
const FIRST_TEST = 3;
const WORST_FIRST = ['f', 'w', 's', 'p', undefined];

const form = document.querySelector('#filters');
const body = document.querySelector('#subjects tbody');
const headings = [...document.querySelectorAll('#subjects thead th')];
const rows = [...body.rows];

function filter() {
  const { text, standing, column, trend } = Object.fromEntries(new FormData(form));
  for (const row of rows) {
    row.hidden = !(
      row.cells[0].textContent.toLowerCase().includes(text.trim().toLowerCase()) &&
      (!standing || row.cells[1].textContent === standing) &&
      (!column || row.cells[FIRST_TEST + Number(column)].classList.contains('f')) &&
      (!trend || row.dataset.trend === trend)
    );
  }
  form.querySelector('output').value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function keyOf(cell) {
  if (cell.classList.contains('m')) return WORST_FIRST.indexOf(cell.classList[1]);
  return cell.dataset.rank === undefined ? cell.textContent : Number(cell.dataset.rank);
}

function sortBy(heading) {
  const sign = heading.ariaSort === 'ascending' ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
  const keyed = rows.map((row) => ({ row, key: keyOf(row.cells[heading.cellIndex]) }));
  keyed.sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)));
  body.replaceChildren(...keyed.map(({ row }) => row));
}

form.addEventListener('input', filter);
form.addEventListener('submit', (event) => event.preventDefault());
// A browser restores the form on the way back from a subject's page.
addEventListener('pageshow', filter);
for (const heading of headings) heading.addEventListener('click', () => sortBy(heading));
body.addEventListener('click', ({ target }) => {
  const page = target.matches('.p, .f, .w, .s') && target.parentElement.querySelector('a');
  if (page) location.href = `${page.href}#${headings[target.cellIndex].textContent}`;
});
