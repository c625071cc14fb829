//! Declares the report's plain data: private fields, and a getter for each.

/// `field: Type => Getter`, where the getter's type is a copy or a borrowed form of the field's.
macro_rules! record {
    ($(#[$attribute:meta])* $name:ident {
        $($(#[doc = $doc:literal])+ $(#[serde($($serde:tt)+)])? $field:ident: $stored:ty => $shown:ty,)+
    }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        pub struct $name {
            $($(#[doc = $doc])+ $(#[serde($($serde)+)])? pub(crate) $field: $stored,)+
        }

        impl $name {
            $($(#[doc = $doc])+ pub fn $field(&self) -> $shown {
                crate::report::record::View::view(&self.$field)
            })+
        }
    };
}

pub(crate) use record;

pub trait View<'a, Shown> {
    fn view(&'a self) -> Shown;
}

impl<T: Copy> View<'_, T> for T {
    fn view(&self) -> T {
        *self
    }
}

impl<'a, T> View<'a, &'a T> for T {
    fn view(&'a self) -> &'a T {
        self
    }
}

impl<'a, T> View<'a, &'a [T]> for Vec<T> {
    fn view(&'a self) -> &'a [T] {
        self
    }
}

impl<'a, T> View<'a, Option<&'a T>> for Option<T> {
    fn view(&'a self) -> Option<&'a T> {
        self.as_ref()
    }
}

impl<'a, T> View<'a, Option<&'a [T]>> for Option<Vec<T>> {
    fn view(&'a self) -> Option<&'a [T]> {
        self.as_deref()
    }
}

impl<'a> View<'a, &'a str> for String {
    fn view(&'a self) -> &'a str {
        self
    }
}

impl<'a> View<'a, Option<&'a str>> for Option<String> {
    fn view(&'a self) -> Option<&'a str> {
        self.as_deref()
    }
}
