//! Coordinates: pairs on a flat board, and longer tuples in more dimensions.

use crate::{Base, Cell, notation::read::shared::*, notation::write::Dialect, problem::Point};

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let (count, text) = take_count(text, context)?;
    let (shape, order) = (context.shape(), context.header.as_ref().and_then(|it| it.order));
    let is_swapped = order == Some([Role::Column, Role::Row]);
    let (dimensions, mut points) = (shape.dimensions(), Points::default());
    let expected = || {
        let setting = context.options.name(Setting::Shape);
        format!("{dimensions} coordinates, as the board is {shape} (see {setting})")
    };
    for_each_tuple(text, dimensions, &expected, |part, numbers| {
        if order == Some([Role::Chess; 2]) {
            return refuse!(part, "is no square such as b4: numbers need the header row,col");
        } else if is_swapped {
            numbers.swap(dimensions - 2, dimensions - 1);
        }
        points.add(part, numbers, shape.sides())
    })?;
    check_count(count, points.cells.len())?;
    context.dialect = Dialect::Pairs(is_swapped);
    Ok(points.place(context))
}

/// Cells by their coordinates, before it is known what those count from.
#[derive(Default)]
pub struct Points<'a> {
    /// Their indices if they count from 0. Counting from 1 lowers all by the same amount.
    cells: Vec<Cell>,
    /// For each base, the first that is off the board.
    misfits: [Option<&'a str>; 2],
    pub has_zero: bool,
}

impl<'a> Points<'a> {
    #[inline]
    pub fn add(&mut self, part: &'a str, numbers: &[usize], sides: &[usize]) -> Parsed<()> {
        let mut index = 0u64;
        for (&number, &side) in numbers.iter().zip(sides) {
            index = index.wrapping_mul(side as u64).wrapping_add(number as u64);
            self.has_zero |= number == 0;
            for (base, misfit) in self.misfits.iter_mut().enumerate() {
                if number.wrapping_sub(base) >= side {
                    misfit.get_or_insert(part);
                }
            }
        }
        self.cells.push(Cell(index));
        check_cell_count(part, self.cells.len())
    }

    pub fn place(self, context: &mut Context) -> Placed {
        let is_one_based = matches!(self.misfits, [Some(_), None])
            && self.cells.len() as u64 >= context.shape().capacity();
        let shows = self.has_zero.then_some(Base::Zero).or(is_one_based.then_some(Base::One));
        let base = context.settle_base(shows, false);
        self.place_from(base, true, context)
    }

    /// `is_free` says whether the other base may be advised.
    pub fn place_from(mut self, base: Base, is_free: bool, context: &Context) -> Placed {
        let (shape, first) = (context.shape(), base as usize);
        let Some(part) = self.misfits[first] else {
            let origin = shape.cell_at(&[first; crate::Shape::MAX_DIMENSIONS]).0;
            self.cells.iter_mut().for_each(|cell| cell.0 -= origin);
            return Placed { queens: self.cells, ..Placed::default() };
        };
        let corner = |is_last| {
            let at = |side: &usize| (first + (side - 1) * usize::from(is_last)).to_string();
            shape.sides().iter().map(at).collect::<Vec<_>>().join(",")
        };
        let mistake = context.off_board(part, format!("{} to {}", corner(false), corner(true)));
        let numbers = Tokens::new(part).filter_map(|token| token.number);
        let mistake =
            advise(mistake, is_free && self.misfits[1 - first].is_none(), numbers.max(), context);
        Placed { off_board: Some(mistake), ..Placed::default() }
    }
}

/// Adds what would bring a placement onto the board: the other base, or reading it as codes.
pub fn advise(mistake: Mistake, fits: bool, highest: Option<usize>, context: &Context) -> Mistake {
    let other = if context.base() == Base::Zero { Base::One } else { Base::Zero };
    let name = |setting| context.options.name(setting);
    if fits {
        mistake.with_advice(format!("it would fit under {}", name(Setting::Base(other))))
    } else if context.is_chessboard() && matches!(highest, Some(10..64)) {
        let setting = name(Setting::Notation(Notation::Codes));
        mistake.with_advice(format!("contest codes need {setting}"))
    } else {
        mistake
    }
}

/// Visits each group of `length` integers. A group ends where the punctuation changes, as in
/// `4,1 3,3`, `4 1, 3 3` and `(4, 1) (3, 3)`; a text that is all one group is cut evenly.
pub fn for_each_tuple<'a>(
    text: &'a str,
    length: usize,
    expected: &dyn Fn() -> String,
    mut visit: impl FnMut(&'a str, &mut [usize]) -> Parsed<()>,
) -> Parsed<()> {
    let (mut tokens, mut numbers) = (Tokens::new(text), Point::default());
    // The group's first and last tokens and its size, and the same for the tuple within it.
    let (mut first, mut last, mut found, mut start, mut filled) = (text, text, 0, text, 0);
    let (mut inner_gap, mut is_only_group) = (None, true);
    for token in tokens.by_ref() {
        if found > 0
            && (token.gap == Gap::Break || *inner_gap.get_or_insert(token.gap) != token.gap)
        {
            if found != length {
                return Err(Mistake::expected(span(text, first, last), expected()));
            }
            (found, inner_gap, is_only_group) = (0, None, false);
        }
        last = token.text;
        first = if found == 0 { last } else { first };
        start = if filled == 0 { last } else { start };
        let not_a_number = || Mistake::expected(last, "a coordinate: a whole number from 0");
        numbers[filled] = token.number.ok_or_else(not_a_number)?;
        (found, filled) = (found + 1, filled + 1);
        if filled == length {
            visit(span(text, start, last), &mut numbers[..std::mem::take(&mut filled)])?;
        }
    }
    tokens.finish()?;
    if filled > 0 || found > length && !is_only_group {
        return Err(Mistake::expected(span(text, first, last), expected()));
    }
    Ok(())
}

/// Parts a first line that counts the queens from the rest of `text`. A table's first row with a
/// value missing looks much the same, and to take that for a count would lose a queen.
pub fn take_count<'a>(text: &'a str, context: &mut Context) -> Parsed<(Option<&'a str>, &'a str)> {
    let Some((count, rest)) = split_count(text) else { return Ok((None, text)) };
    if context.header.is_some() {
        let complaint = "is alone in its row: expected a value under each name of the header";
        return Err(Mistake::new(count, complaint));
    }
    let margin = |row: &str| row.split(SEPARATORS).take_while(|field| is_filler(field)).count();
    let mut rows = text.lines().filter(|line| !is_filler(line));
    let row = rows.next().unwrap_or(count);
    if rows.next().is_some_and(|next| margin(row) > margin(next)) {
        return refuse!(count, "follows an empty field: expected a value there");
    }
    // A spreadsheet pads a count's row like this too.
    if row.trim_end_matches([' ', '"']).ends_with(SEPARATORS) {
        context.remark_once("count", || {
            format!("the first line, {}, is read as the number of queens", quoted(row))
        });
    }
    Ok((Some(count), rest))
}

pub fn check_count(count: Option<&str>, found: usize) -> Parsed<()> {
    let expected = || format!("the number of queens that follow, which is {found}");
    let wrong = count.filter(|count| integer(count) != Some(found));
    wrong.map_or(Ok(()), |count| Err(Mistake::expected(count, expected())))
}
