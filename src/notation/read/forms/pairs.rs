//! Coordinates: pairs on a flat board, and longer tuples in more dimensions.

use crate::{Base, Cell, Shape, notation::read::shared::*, notation::write::Dialect};

pub fn read(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let order = context.header.as_ref().and_then(|header| header.order);
    let is_swapped = order == Some([Role::Column, Role::Row]);
    context.dialect = Dialect::Pairs(is_swapped);
    counted(text, context, |text, context| {
        let (mut points, shape) = (Points::new(text), context.shape());
        let length = shape.dimensions();
        let setting = || context.options.name(Setting::Shape);
        let what = || format!("{length} coordinates, as the board is {shape} (see {})", setting());
        for_each_tuple(text, length, &what, |part, numbers| {
            let advice = "is no square such as b4: numbers need the header row,col";
            ensure(order != Some([Role::Chess; 2]), part, advice)?;
            numbers.swap(length - 1 - usize::from(is_swapped), length - 1);
            points.add(part, numbers, shape.sides())
        })?;
        points.place(context)
    })
}

/// Cells by their coordinates, before it is known what those count from.
pub struct Points<'a> {
    /// Their indices if they count from 0. Counting from 1 lowers all by the same amount.
    cells: Vec<Cell>,
    /// For each base, the first that is off the board.
    misfits: [Option<&'a str>; 2],
    pub has_zero: bool,
}

impl<'a> Points<'a> {
    pub fn new(text: &str) -> Self {
        let cells = Vec::with_capacity(text.len().min(64) / 4);
        Self { cells, misfits: [None; 2], has_zero: false }
    }

    #[inline]
    pub fn add(&mut self, part: &'a str, numbers: &[usize], sides: &[usize]) -> Parsed<()> {
        let mut index = 0u64;
        for (&number, &side) in numbers.iter().zip(sides) {
            index = index.wrapping_mul(side as u64).wrapping_add(number as u64);
            self.has_zero |= number == 0;
            for (base, misfit) in self.misfits.iter_mut().enumerate() {
                *misfit = misfit.or((number.wrapping_sub(base) >= side).then_some(part));
            }
        }
        self.cells.push(Cell(index));
        check_size(part, self.cells.len())
    }

    pub fn place(self, context: &mut Context) -> Parsed<Vec<Cell>> {
        let is_full = self.cells.len() as u64 >= context.shape().capacity();
        let is_one_based = is_full && matches!(self.misfits, [Some(_), None]);
        let shows = self.has_zero.then_some(Base::Zero).or(is_one_based.then_some(Base::One));
        let base = context.settle_base(shows, false);
        let [own, other] = [base as usize, 1 - base as usize].map(|base| self.misfits[base]);
        let highest = own.and_then(|part| words(part).filter_map(whole).max());
        self.place_from(base, context).map_err(|it| advise(it, other.is_none(), highest, context))
    }

    pub fn place_from(mut self, base: Base, context: &Context) -> Parsed<Vec<Cell>> {
        let (shape, first) = (context.shape(), base as usize);
        if let Some(part) = self.misfits[first] {
            let ends = |side: &usize| (first.to_string(), (first + side - 1).to_string());
            let (low, high): (Vec<_>, Vec<_>) = shape.sides().iter().map(ends).unzip();
            return Err(context.off_board(part, format!("{} to {}", low.join(","), high.join(","))));
        }
        let origin = shape.cell_at(&[first; Shape::MAX_DIMENSIONS]).0;
        self.cells.iter_mut().for_each(|cell| cell.0 -= origin);
        Ok(self.cells)
    }
}

/// Adds what would bring a placement onto the board: the other base, or reading it as codes.
pub fn advise(mistake: Mistake, fits: bool, highest: Option<usize>, context: &Context) -> Mistake {
    let other = if context.base() == Base::Zero { Base::One } else { Base::Zero };
    let are_codes = context.is_chessboard() && matches!(highest, Some(10..64));
    let (advice, setting) = match (fits, are_codes) {
        (true, _) => ("it would fit under", Setting::Base(other)),
        (_, true) => ("contest codes need", Setting::Notation(Notation::Codes)),
        _ => return mistake,
    };
    mistake.with_advice(format!("{advice} {}", context.options.name(setting)))
}

/// Visits each group of `length` integers. A group ends where the punctuation changes, as in
/// `4,1 3,3`, `4 1, 3 3` and `(4, 1) (3, 3)`; a text that is all one group is cut evenly.
pub fn for_each_tuple<'a>(
    text: &'a str,
    length: usize,
    what: &dyn Fn() -> String,
    mut visit: impl FnMut(&'a str, &mut [usize]) -> Parsed<()>,
) -> Parsed<()> {
    let (mut tokens, mut numbers) = (Tokens::new(text), [0; Shape::MAX_DIMENSIONS]);
    // The group's first and last tokens and its size, and the same for the tuple within it.
    let (mut first, mut last, mut found, mut start, mut filled) = (text, text, 0, text, 0);
    let (mut inner_gap, mut is_only_group) = (None, true);
    for Token { text: word, number, gap, .. } in tokens.by_ref() {
        if found > 0 && (gap == Gap::Break || *inner_gap.get_or_insert(gap) != gap) {
            if found != length {
                return given(None, span(text, first, last), what());
            }
            (found, inner_gap, is_only_group) = (0, None, false);
        }
        first = if found == 0 { word } else { first };
        start = if filled == 0 { word } else { start };
        numbers[filled] = given(number, word, "a whole number from 0")?;
        (found, filled, last) = (found + 1, filled + 1, word);
        if filled == length {
            visit(span(text, start, last), &mut numbers[..std::mem::take(&mut filled)])?;
        }
    }
    tokens.finish()?;
    let is_even = filled == 0 && (found <= length || is_only_group);
    if is_even { Ok(()) } else { given(None, span(text, first, last), what()) }
}

/// Reads queens below a first line that may count them. A table's first row with a value missing
/// looks much the same, and to take that for a count would lose a queen.
pub fn counted<'a>(
    text: &'a str,
    context: &mut Context,
    read: impl FnOnce(&'a str, &mut Context) -> Parsed<Vec<Cell>>,
) -> Parsed<Vec<Cell>> {
    let Some((count, rest)) = split_count(text) else { return read(text, context) };
    let complaint = "is alone in its row: expected a value under each name of the header";
    ensure(context.header.is_none(), count, complaint)?;
    let margin = |row: &str| row.split(SEPARATORS).take_while(|field| is_filler(field)).count();
    let mut rows = text.lines().filter(|line| !is_filler(line));
    let row = rows.next().unwrap_or(count);
    let is_in_line = rows.next().is_none_or(|next| margin(row) <= margin(next));
    ensure(is_in_line, count, "follows an empty field: expected a value there")?;
    // A spreadsheet pads a count's row like this too.
    if row.trim_end_matches([' ', '"']).ends_with(SEPARATORS) {
        remark!(context, "the first line, {}, is read as the number of queens", quoted(row));
    }
    let queens = read(rest, context)?;
    let found = queens.len();
    let what = format_args!("the number of queens that follow, which is {found}");
    expect(integer(count) == Some(found), count, what).map(|()| queens)
}
