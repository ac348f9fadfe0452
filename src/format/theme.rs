//! The pieces of music that a map can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Theme {
    Title,
    Keep,
    Works,
}

impl Theme {
    pub const NAMED: [(&str, Self); 3] = [
        ("title", Self::Title),
        ("keep", Self::Keep),
        ("works", Self::Works),
    ];
}
