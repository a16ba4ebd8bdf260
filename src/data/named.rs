//! Enums that people type by name, in any letter case.

use super::any_case;
use crate::hex::{Direction, Rotation};

any_case!(Direction);
any_case!(Rotation);

/// Declares an enum with no fields that has `ALL`, `name` and `Display`, and is read in any letter case.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident { $($(#[$doc:meta])* $variant:ident,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::VariantNames)]
        #[serde(remote = "Self")]
        $(#[$meta])*
        $vis enum $enum { $($(#[$doc])* $variant,)+ }

        $crate::data::any_case!($enum);

        impl $enum {
            /// Every value, in order.
            pub const ALL: [Self; <Self as strum::VariantNames>::VARIANTS.len()] = [$(Self::$variant),+];

            /// The name that files use.
            pub const fn name(self) -> &'static str {
                <Self as strum::VariantNames>::VARIANTS[self as usize]
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::hex::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::hex::position_of(word, <Self as strum::VariantNames>::VARIANTS).map(|place| Self::ALL[place])
            }
        }
    };
}
pub(crate) use named_enum;
