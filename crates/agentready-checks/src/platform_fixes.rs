//! Fixes in a shop platform's own terms: the setting to change, or the file and the template code.
//!
//! They are data, one file for each platform in `platforms/`.

use agentready_model::{Assessment, CheckResult, Credit, PlatformFix};

/// Stands in a template for the check's own snippet, which holds what the site says of itself.
const SNIPPET: &str = "<<SNIPPET>>";
/// Stands for the `User-agent` lines of that snippet.
const AGENTS: &str = "<<AGENTS>>";

struct Fix {
    platform: &'static str,
    checks: &'static [&'static str],
    /// Empty for any reason.
    reasons: &'static [&'static str],
    steps: &'static [&'static str],
    file: Option<&'static str>,
    code: &'static str,
}

static FIXES: &[Fix] = include!(concat!(env!("OUT_DIR"), "/platform_fixes.rs"));

/// Gives each result that loses credit the fix for the assessment's platform, where there is one, and that
/// platform's code as its snippet. [`evaluate`](crate::evaluate) does this, so it is only for results added later.
pub fn with_platform_fixes(assessment: Assessment) -> Assessment {
    let Some(platform) = assessment.platform() else { return assessment };
    let fixed: Vec<_> = assessment.results().iter().filter_map(|result| fixed(result, platform)).collect();
    fixed.into_iter().fold(assessment, Assessment::with_result)
}

fn fixed(result: &CheckResult, platform: &str) -> Option<CheckResult> {
    if result.outcome().credit()? == Credit::FULL || result.platform_fix().is_some() {
        return None;
    }
    let fix = FIXES.iter().find(|fix| {
        fix.platform == platform
            && fix.checks.contains(&result.id().as_str())
            && (fix.reasons.is_empty() || fix.reasons.contains(&result.reason().as_str()))
    })?;
    let code = if fix.code.contains(SNIPPET) {
        fix.code.replace(SNIPPET, &without_template_tags(result.snippet()?))
    } else if fix.code.contains(AGENTS) {
        let agents = result.snippet()?.lines().filter(|line| line.starts_with("User-agent:"));
        fix.code.replace(AGENTS, &agents.collect::<Vec<_>>().join("\n"))
    } else {
        fix.code.to_owned()
    };
    let steps = PlatformFix::new(platform, fix.steps.iter().copied());
    Some(
        result
            .clone()
            .with_snippet(code)
            .with_platform_fix(fix.file.into_iter().fold(steps, PlatformFix::with_file)),
    )
}

/// JSON-LD in which a site's text cannot open a tag of Liquid or Smarty. The JSON is indented, so a brace of its
/// own ends a line or closes at once.
fn without_template_tags(json_ld: &str) -> String {
    let mut parts = json_ld.split('{');
    let mut safe = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        safe.extend([if part.starts_with(['\n', '}']) { "{" } else { "\\u007b" }, part]);
    }
    safe
}

#[cfg(test)]
mod tests {
    use agentready_model::{Model, Reason, Sector};

    use super::FIXES;

    #[test]
    fn the_files_name_only_published_checks_and_reasons() {
        let model = Model::v1(Sector::Store);
        for fix in FIXES {
            assert!(!fix.checks.is_empty() && !fix.steps.is_empty(), "{}", fix.code);
            assert!(fix.checks.iter().all(|id| model.check(id).is_some()), "{:?}", fix.checks);
            assert!(
                fix.reasons.iter().all(|code| Reason::from(*code).meaning().is_some()),
                "{:?}",
                fix.reasons
            );
        }
    }
}
