//! What the index stores for one phrase of one list in one language. The build script shares this file.

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) list: u16,
    pub(crate) language: u8,
    pub(crate) flags: u8,
}

impl Entry {
    /// Written `=cart`: the phrase has to be the whole text.
    pub(crate) const WHOLE_TEXT: u8 = 1;
    /// Written `ship*`: the word may go on.
    pub(crate) const OPEN_END: u8 = 1 << 1;
    /// It does not count in a text that is known to be in another language.
    pub(crate) const SHORT: u8 = 1 << 2;
    /// Written `~time`: it counts only in a text that is known to be in this language.
    pub(crate) const FALSE_FRIEND: u8 = 1 << 3;
    /// The next entry belongs to another spelling.
    pub(crate) const LAST: u8 = 1 << 4;

    pub(crate) fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn from_bytes([low, high, language, flags]: [u8; 4]) -> Self {
        Self { list: u16::from_le_bytes([low, high]), language, flags }
    }

    #[allow(dead_code, reason = "only the build script writes entries")]
    pub(crate) fn to_bytes(self) -> [u8; 4] {
        let [low, high] = self.list.to_le_bytes();
        [low, high, self.language, self.flags]
    }
}
