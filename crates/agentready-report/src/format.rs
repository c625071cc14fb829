//! A trait for each format. A kind of result implements those that suit it.

use crate::Branding;

/// A result that can be shown in a terminal.
pub trait ToText {
    /// The report with ANSI colours.
    fn to_ansi(&self) -> String;

    /// The report as plain text.
    fn to_text(&self) -> String {
        anstream::adapter::strip_str(&self.to_ansi()).to_string()
    }
}

/// A result that can be shown as one HTML file, which loads nothing from elsewhere.
pub trait ToHtml {
    /// The report under your own title and logo.
    fn to_html_with(&self, branding: &Branding) -> String;

    /// The report.
    fn to_html(&self) -> String {
        self.to_html_with(&Branding::default())
    }
}

/// A result that can be shown as GitHub's Markdown.
pub trait ToMarkdown {
    /// The report, for a pull request comment or a job summary.
    fn to_markdown(&self) -> String;
}

/// A result that can be opened in a spreadsheet.
pub trait ToCsv {
    /// A table with a header row. No cell can run as a formula.
    fn to_csv(&self) -> String;
}

/// A result that code-scanning tools can show.
pub trait ToSarif {
    /// A SARIF 2.1.0 log.
    fn to_sarif(&self) -> String;
}

/// A result that CI systems can show as tests.
pub trait ToJunit {
    /// A JUnit XML document.
    fn to_junit(&self) -> String;
}
