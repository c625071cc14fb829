//! The names that JSON uses: open vocabularies as string newtypes, closed ones as enums.

use std::borrow::{Borrow, Cow};
use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! string_code {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub(crate) Cow<'static, str>);

        impl $name {
            /// Wraps a literal, for use in constants.
            pub const fn from_static(code: &'static str) -> Self {
                Self(Cow::Borrowed(code))
            }

            /// The code as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(code: &str) -> Self {
                Self(Cow::Owned(code.to_owned()))
            }
        }

        impl From<String> for $name {
            fn from(code: String) -> Self {
                Self(Cow::Owned(code))
            }
        }

        impl From<&$name> for $name {
            fn from(code: &$name) -> Self {
                code.clone()
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                self.0 == other
            }
        }

        impl PartialEq<$name> for &$name {
            fn eq(&self, other: &$name) -> bool {
                self.0 == other.0
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.0 == *other
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

string_code! {
    /// A check's stable name, such as `store.price_match`. Each published check has a constant.
    ///
    /// ```
    /// use agentready_model::{CheckId, Model, Sector};
    ///
    /// let model = Model::v1(Sector::Store);
    /// assert!(model.check(CheckId::STORE_PRICE_MATCH).is_some_and(|check| check.is_critical()));
    /// ```
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    CheckId
}

string_code! {
    /// A stable code for why a check came out as it did, or why a page was closed, such as `challenge`.
    ///
    /// ```
    /// use agentready_model::{CheckId, Reason};
    ///
    /// assert!(Reason::of_check(CheckId::STORE_PRICE_MATCH).any(|reason| reason == Reason::PRICE_DIFFERS));
    /// assert!(Reason::PRICE_DIFFERS.meaning().is_some() && Reason::from("my_own").meaning().is_none());
    /// ```
    Reason
}

/// Declares an enum with its JSON words and its labels for people. Parsing ignores letter case.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident, $noun:literal {
        $($(#[$variant_doc:meta])* $variant:ident = ($word:literal, $label:literal),)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in the order that reports use.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word that JSON uses, which `Display` prints and `FromStr` reads.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            /// The name to show a person.
            pub const fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let known = Self::ALL.iter().find(|value| value.as_str().eq_ignore_ascii_case(word.trim()));
                known.copied().ok_or_else(|| {
                    let message = format!("{word:?} is not a {}: use {}", $noun, [$($word),+].join(", "));
                    crate::Error::new(crate::ErrorKind::UnknownWord, message)
                })
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use word_enum;
