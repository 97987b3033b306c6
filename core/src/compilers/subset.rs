//! Some of a topic's rules as a type of their own, so that a `match` on them fails to compile if it forgets one.

/// The variants are named as in the catalogue. Like those, they serialise as the rule's id.
macro_rules! rule_subset {
    ($(#[$doc:meta])* $name:ident of $catalogue:ident: $($variant:ident),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, reason = "the names are those of the catalogue")]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            /// In the order of the declaration.
            #[allow(dead_code, reason = "not every subset is gone through")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn rule(self) -> &'static $crate::rules::Rule {
                match self {
                    $(Self::$variant => $crate::rules::$catalogue::$variant.rule(),)*
                }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.rule().id)
            }
        }
    };
}

pub(crate) use rule_subset;
