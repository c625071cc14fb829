//! How to apply a fix on the shop's own platform.

use serde::{Deserialize, Serialize};

/// The steps that fix a check on one shop platform. The code that they speak of is the result's snippet.
///
/// ```
/// use agentready_model::PlatformFix;
///
/// let fix = PlatformFix::new("Shopify", ["Paste the code before </head>."]).with_file("layout/theme.liquid");
/// assert_eq!(fix.to_string(), "On Shopify: Paste the code before </head>.");
/// assert_eq!((fix.platform(), fix.steps().len(), fix.file()), ("Shopify", 1, Some("layout/theme.liquid")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PlatformFix {
    platform: String,
    steps: Vec<String>,
    /// Where the code goes, unless that is a setting.
    file: Option<String>,
}

impl PlatformFix {
    /// The steps for the platform of that name, in order.
    pub fn new(platform: impl Into<String>, steps: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { platform: platform.into(), steps: steps.into_iter().map(Into::into).collect(), file: None }
    }

    /// Names the file that takes the code.
    pub fn with_file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// The platform's name, such as `WooCommerce`.
    pub fn platform(&self) -> &str {
        &self.platform
    }

    /// What to do, in order.
    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    /// The file of the theme or the site that takes the code. `None` when it goes into a setting.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }
}

impl std::fmt::Display for PlatformFix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "On {}: {}", self.platform, self.steps.join(" "))
    }
}
