//! schemas/*.json, from the library types.

use anyhow::Result;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

pub fn files() -> Result<Vec<(String, String)>> {
    [
        read::<agentready_score::Model>("model"),
        written::<agentready_score::Report>("scan-report"),
        written::<agentready_score::Comparison>("scan-baseline"),
        written::<agentready_score::Lineup>("compare"),
        written::<agentready_checks::Evidence>("scan-evidence"),
        written::<agentready_checks::PageReport>("page-report"),
        written::<agentready_catalog::AuditReport>("audit-report"),
        written::<agentready_catalog::AuditComparison>("audit-baseline"),
        written::<agentready_catalog::AuditedPage>("audit-page"),
        written::<agentready_checks::RobotsReport>("robots-report"),
        written::<agentready_catalog::feed::FeedReport>("feed-report"),
        written::<agentready_logs::Report>("logs-report"),
        written::<agentready_logs::Agent>("bot"),
        written::<agentready_logs::RangesUpdate>("ranges-update"),
        written::<agentready_browser::Run>("simulate-run"),
        read::<agentready_browser::Observation>("simulate-observation"),
        read::<agentready_answers::Answer>("visibility-answer"),
        written::<agentready_answers::Plan>("visibility-plan"),
        written::<agentready_answers::Report>("visibility-report"),
        read::<agentglass_ax::Findings>("ax-findings"),
        written::<agentglass_ax::Score>("ax-score"),
        read::<agentglass_ax::RecipeStats>("ax-recipe-stats"),
        written::<agentglass_ax::Confidence>("ax-confidence"),
        written::<agentglass_ax::Verification>("ax-verification"),
        written::<agentglass_ax::FeedEntry>("ax-feed-entry"),
        written::<agentglass_scan::ScanReport>("ax-scan-report"),
        written::<agentglass_scan::RecipeList>("ax-recipes"),
        written::<agentglass_scan::FeedReport>("ax-feed"),
        written::<agentglass_scan::FeedPage>("ax-feed-page"),
    ]
    .into_iter()
    .collect()
}

/// The schema of a document that users hand to us.
fn read<T: JsonSchema>(name: &str) -> Result<(String, String)> {
    file::<T>(name, SchemaSettings::draft2020_12().for_deserialize())
}

/// The schema of a document that we print.
fn written<T: JsonSchema>(name: &str) -> Result<(String, String)> {
    file::<T>(name, SchemaSettings::draft2020_12().for_serialize())
}

fn file<T: JsonSchema>(name: &str, settings: SchemaSettings) -> Result<(String, String)> {
    let schema = settings.with_transform(schemars::transform::RecursiveTransform(drop_rust_examples));
    let json = serde_json::to_string_pretty(&schema.into_generator().into_root_schema_for::<T>())?;
    Ok((format!("schemas/{name}.json"), json + "\n"))
}

/// Descriptions come from doc comments, whose examples mean nothing to a reader of JSON.
fn drop_rust_examples(schema: &mut schemars::Schema) {
    if let Some(serde_json::Value::String(description)) = schema.get_mut("description") {
        *description = description.split("```").next().unwrap_or_default().trim_end().to_owned();
    }
}
