//! Applies a change to a TOML file that may have been edited by hand, and leaves the rest as it is.

use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TableLike, TomlError};

/// `before` is what was read from `text`, and `after` is that with a change.
pub(super) fn merge(text: &str, before: &str, after: &str) -> Result<String, TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let before: DocumentMut = before.parse()?;
    let after: DocumentMut = after.parse()?;
    let mut orphans = merge_table(document.as_table_mut(), before.as_table(), after.as_table());
    orphans += document.trailing().as_str().unwrap_or_default();
    document.set_trailing(orphans);

    let merged = document.to_string().replace("\r\n", "\n");
    Ok(if text.contains("\r\n") {
        merged.replace('\n', "\r\n")
    } else {
        merged
    })
}

/// Returns the comments of removed keys that have no later key to move to.
fn merge_table(table: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) -> String {
    let mut orphans = String::new();
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        orphans += &remove(table, key);
    }
    let empty = Table::new();
    for (key, new) in after.iter() {
        let old = before.get(key);
        if let Some(new) = new.as_table_like() {
            let old = old.and_then(Item::as_table_like).unwrap_or(&empty);
            if !is_same_table(old, new) {
                orphans += &merge_table(inner_table(table, key), old, new);
            }
        } else if !old.is_some_and(|old| is_same(old, new)) {
            set_value(table, key, new);
        }
    }
    orphans
}

/// Both items come from our serialiser, so equal values have equal text.
fn is_same(one: &Item, other: &Item) -> bool {
    match (one.as_table_like(), other.as_table_like()) {
        (Some(one), Some(other)) => is_same_table(one, other),
        _ => one.to_string() == other.to_string(),
    }
}

fn is_same_table(one: &dyn TableLike, other: &dyn TableLike) -> bool {
    let is_in_other =
        |(key, item): (&str, &Item)| other.get(key).is_some_and(|found| is_same(item, found));
    one.len() == other.len() && one.iter().all(is_in_other)
}

fn inner_table<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    if !table.get(key).is_some_and(Item::is_table_like) {
        let mut inner = Table::new();
        inner.set_implicit(true);
        table.insert(key, Item::Table(inner));
    }
    table
        .get_mut(key)
        .and_then(Item::as_table_like_mut)
        .expect("it was a table, or has been made one")
}

fn set_value(table: &mut dyn TableLike, key: &str, new: &Item) {
    match (
        table.get_mut(key).and_then(Item::as_value_mut),
        new.as_value(),
    ) {
        (Some(value), Some(new)) => {
            let decor = value.decor().clone();
            *value = new.clone();
            *value.decor_mut() = decor;
        }
        _ => _ = table.insert(key, new.clone()),
    }
}

/// Removes a key, and moves its comments to the next key. If there is none, returns them.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let mut later = table.iter().skip_while(|(found, _)| *found != key).skip(1);
    let next = later
        .find(|(_, item)| item.is_value())
        .map(|(next, _)| next.to_owned());
    drop(later);
    let comments = comments_of(table, key);
    table.remove(key);
    let Some(mut next) = next.and_then(|next| table.key_mut(&next)) else {
        return comments;
    };
    let own = next
        .leaf_decor()
        .prefix()
        .and_then(RawString::as_str)
        .unwrap_or_default();
    let prefix = comments + own;
    next.leaf_decor_mut().set_prefix(prefix);
    String::new()
}

/// The comments attached to a key, one on each line.
fn comments_of(table: &dyn TableLike, key: &str) -> String {
    let Some((name, item)) = table.get_key_value(key) else {
        return String::new();
    };
    let decors = [
        Some(name.leaf_decor()),
        item.as_value().map(|value| value.decor()),
        item.as_table().map(Table::decor),
    ];
    let texts = decors
        .into_iter()
        .flatten()
        .flat_map(|decor: &Decor| [decor.prefix(), decor.suffix()]);
    let lines = texts
        .flatten()
        .filter_map(RawString::as_str)
        .flat_map(str::lines)
        .map(str::trim);
    let mut comments: String = lines
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, "\n"])
        .collect();
    if let Some(inner) = item.as_table_like() {
        comments.extend(inner.iter().map(|(key, _)| comments_of(inner, key)));
    }
    comments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_changed_is_rewritten() {
        let text = "# mine\r\n a =  1.00 # one\r\nb=2.00\r\ntypo = 3\r\n\r\n# the end\r\n";
        let merged = merge(
            text,
            "a = 1.0\nb = 2.0\nc = 0\n",
            "a = 1.5\nb = 2.0\nc = 0\n",
        )
        .unwrap();
        assert_eq!(merged, text.replace("1.00", "1.5"));
    }

    #[test]
    fn the_comments_of_what_is_removed_stay() {
        let text = "# above\na = 1 # beside\nb = 2\n\n# table\n[t.u]\nc = 3 # inside\n";
        let merged = merge(text, text, "b = 2\n[t]\n").unwrap();
        assert_eq!(merged, "# above\n# beside\nb = 2\n# table\n# inside\n");
    }

    #[test]
    fn a_value_joins_a_table_however_that_is_written() {
        let (before, after) = ("[t.u]\na = 1\n", "[t.u]\na = 1\n[t.v]\nb = 2\n");
        for text in [before, "t.u.a = 1\n", "t = { u = { a = 1 } }\n"] {
            let merged: toml::Table = merge(text, before, after).unwrap().parse().unwrap();
            assert_eq!(merged, after.parse().unwrap());
        }
    }
}
