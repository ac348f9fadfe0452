//! Two-way lookup in the tables that map words in files and options to values.

pub fn value_in<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let (_, value) = table.iter().find(|(known, _)| *known == name)?;
    Some(*value)
}

/// The first of the value's names.
pub fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    let (name, _) = table
        .iter()
        .find(|(_, known)| *known == value)
        .expect("the table names every value");
    name
}

/// A table's words, in its order.
pub(crate) const fn names_of<T, const N: usize>(
    table: &[(&'static str, T); N],
) -> [&'static str; N] {
    let mut names = [""; N];
    let mut index = 0;
    while index < N {
        names[index] = table[index].0;
        index += 1;
    }
    names
}
