//! The members of a JSON object, or of one as Python or JavaScript prints it. Values stay slices of
//! the text, which keeps memory small and gives every error its place.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Shape, notation::read::shared::*};

/// A name and its value.
type Member<'a> = (&'a str, &'a str);

const MOST_MEMBERS: usize = 1000;

/// The values of the members, by what they mean.
#[derive(Default)]
pub struct Object<'a> {
    pub base: Option<&'a str>,
    pub blocked: Option<&'a str>,
    total: Option<&'a str>,
    /// One holds any number of solutions, and the other one position or solution.
    pub listing: Option<&'a str>,
    placement: Option<&'a str>,
    others: Vec<Member<'a>>,
}

impl<'a> Object<'a> {
    /// Sorts the members of `text`, and takes the board from them.
    pub fn of(text: &'a str, context: &mut Context) -> Parsed<Self> {
        let (mut it, is_log) = (Self::default(), !context.is_position);
        let [mut rows, mut columns, mut picture] = [None; 3];
        for (name, value) in members(text)? {
            let is_string = value.starts_with(['"', '\'']) && has_any(value, b"123456789Q[");
            let (is_number, is_data) = (integer(value).is_some(), value.starts_with(OPENERS));
            let is_named = |names| is_one_of(name, names);
            let is_size = |it: &Vec<_>| it.len() < 4 || text.contains("queens");
            if let Some(sides) = is_named(SIZES).then(|| sides(value)).flatten().filter(is_size) {
                context.state_shape(value, "a size", &sides)?;
                continue;
            }
            let is_spoilt = name == "board" && opening_depth(value) == 1 && !has_any(value, b"\"'");
            expect(!is_spoilt || !text.contains("\"queens\""), value, "the board's sides")?;
            let slot = match (is_data || is_string, is_number) {
                (true, _) if is_named("queens solution data value q qs") => &mut it.placement,
                _ if is_named("base") => &mut it.base,
                _ if is_named("blocked") && value != "null" => &mut it.blocked,
                (true, _) if is_named(PLACEMENTS) => &mut picture,
                (_, true) if is_named("rows height") => &mut rows,
                (_, true) if is_named("cols columns width") => &mut columns,
                (_, true) if is_log && is_named(TOTALS) => &mut it.total,
                _ if is_named("models") && value.contains("Number") => &mut it.total,
                (true, _) if is_named(LISTINGS) => &mut it.listing,
                _ if is_log && is_named(LISTINGS) && value == "null" => &mut it.listing,
                _ => &mut Some(value),
            };
            it.others.extend(slot.is_some().then_some((name, value)));
            slot.get_or_insert(value);
        }
        if let Some(sides) = rows.zip(columns).and_then(|it| sides(&format!("{} {}", it.0, it.1))) {
            context.state_shape(rows.unwrap_or(text), "a size", &sides)?;
        }
        let unused = [rows.xor(columns), it.placement.and(picture)].into_iter().flatten();
        it.others.extend(unused.map(|value| (value, "")));
        let placement = it.placement.or(picture);
        Ok(Self { placement, listing: it.listing.filter(|_| is_log || placement.is_none()), ..it })
    }

    /// The values that hold queens. A report, or a part that `is_inner`, may have none.
    pub fn data(&self, text: &str, is_inner: bool, context: &mut Context) -> Parsed<Vec<&'a str>> {
        let (known, is_log) = (self.listing.or(self.placement), !context.is_position);
        // Any other list may hold solutions, so it is not skipped unless a known member does.
        let is_list = |it: &&str| it.starts_with(OPENERS) && it.contains('[');
        let lists = self.others.iter().map(|it| it.1).filter(|it| is_log && is_list(it));
        let mut values = known.map_or_else(|| lists.collect(), |known| vec![known]);
        let ignored = || self.others.iter().filter(|it| !values.contains(&it.1)).map(|it| it.0);
        if let Some(name) = ignored().next() {
            remark!(context, "{} is ignored, as is any like it", quoted(name));
        }
        let is_listing = self.listing.is_some() || values.iter().all(|it| opening_depth(it) > 1);
        let total = self.total.filter(|_| is_listing && !is_inner);
        let total = total.and_then(|it| words(it).find_map(|it| it.parse().ok().zip(Some(it))));
        context.totals.extend(total.map(|(count, part)| (address(part), count, "json".into())));
        let is_report = self.total.is_some() || ignored().any(|it| is_one_of(it, REPORTS));
        let may_be_empty = is_log && (is_report || is_inner && self.others.is_empty());
        expect(!values.is_empty() || may_be_empty, text, r#"an object with "queens""#)?;
        let is_empty = |it: &str| it == "null" || it[1..].trim_start() == "]";
        values.retain(|it| self.listing.is_none() || !is_empty(it));
        Ok(values)
    }

    /// A table that is stored by columns, as pandas does, as a list of its rows.
    pub fn transposed(&self, context: &mut Context) -> Option<String> {
        self.others.get(1).filter(|_| self.listing.or(self.placement).is_none())?;
        let lists = self.others.iter().filter(|(_, value)| opening_depth(value) == 1);
        let (names, lists): (Vec<_>, Vec<_>) = lists.copied().unzip();
        let place = |role| names.iter().position(|name| Role::of(name) == Some(role));
        let places = match place(Role::Row).zip(place(Role::Column)) {
            Some((rows, columns)) => vec![rows, columns],
            None => numbered(&names).filter(|places| lists[places[0]].starts_with('{'))?,
        };
        // In an object, each value follows a key and a colon. All must have the same keys.
        let step = if lists[places[0]].starts_with('{') { 3 } else { 1 };
        let key = |(at, word)| (at % step + 1 < step).then_some(word);
        let keys = |at: usize| words(lists[at]).enumerate().map(key);
        places.iter().all(|&at| keys(at).eq(keys(places[0]))).then_some(())?;
        remark!(context, "{} and its like are a table's columns", quoted(names[places[0]]));
        let values = |&at: &usize| words(lists[at]).skip(step - 1).step_by(step);
        let mut columns = Vec::from_iter(places.iter().map(values));
        let row = || columns.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>();
        let rows = std::iter::from_fn(row).map(|row| format!("[{}],", row.join(",")));
        Some(format!("[{}]", String::from_iter(rows)))
    }
}

const SIZES: &str = "board n size side shape boardsize board_size dimension dimensions";
const PLACEMENTS: &str = "positions position placement grid fen result board";
const REPORTS: &str = "type status start result";
const LISTINGS: &str = "solutions call witnesses output json default dzn";
const TOTALS: &str = "count total solutions num_solutions nsolutions solution_count";

/// Reads `[6, 9]`, `8` or `"6x9"`.
fn sides(value: &str) -> Option<Vec<usize>> {
    let words = words(value).flat_map(|word| word.split(['x']));
    let sides = Option::<Vec<_>>::from_iter(words.take(Shape::MAX_DIMENSIONS + 1).map(whole))?;
    (opening_depth(value) < 2).then(|| if let [side] = sides[..] { vec![side; 2] } else { sides })
}

fn members(text: &str) -> Parsed<Vec<Member<'_>>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let strict = json.deserialize_map(Members).and_then(|it| json.end().map(|()| it));
    let mut members = strict.unwrap_or_default();
    if members.is_empty() {
        let mut rest = given(text.strip_prefix('{'), text, "an object")?;
        while !take(&mut rest, "}") {
            let (name, value) = take_member(&mut rest)?;
            members.push((name.trim_matches(['"', '\'']), value));
            check_limit(name, members.len(), MOST_MEMBERS, "members")?;
        }
        expect_end(rest)?;
    }
    for (at, (name, _)) in members.iter().enumerate() {
        ensure(members[..at].iter().all(|it| it.0 != *name), name, "comes twice: expected once")?;
    }
    Ok(members)
}

/// Keeps a name that comes twice, which a map would lose.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<_, &RawValue>().transpose());
        entries.take(MOST_MEMBERS).map(|it| it.map(|(name, value)| (name, value.get()))).collect()
    }
}
