use agentglass_ax::Finding;
use agentready_browser::{Browser, ErrorKind, SimulationOptions};
use agentready_model::Sector;
use agentready_words::LabelMeaning;

use crate::rule::TASK_FAILED;
use crate::{Error, Rule, ScanOptions};

/// What an agent comes to a site to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    Checkout,
    Booking,
    Contact,
}

impl Task {
    pub(crate) fn of(sector: Option<Sector>) -> Self {
        match sector {
            Some(Sector::Hotel) => Self::Booking,
            Some(Sector::Service) => Self::Contact,
            _ => Self::Checkout,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Checkout => "reach-checkout",
            Self::Booking => "reach-booking-form",
            Self::Contact => "reach-contact-form",
        }
    }

    /// Whether a control with this label is a step of the task.
    pub(crate) fn needs(self, label: &str) -> bool {
        use LabelMeaning::{AddToCart, Book, Contact, GoToCheckout, OpenCart};
        matches!(
            (self, LabelMeaning::of(label)),
            (Self::Checkout, AddToCart | OpenCart | GoToCheckout)
                | (Self::Booking, Book)
                | (Self::Contact, Contact | Book)
        )
    }
}

/// Lets the simulator try the task. A run that proves nothing against the site leaves a note and no finding.
pub(crate) async fn attempt(
    browser: &Browser,
    url: &str,
    options: &ScanOptions,
    notes: &mut Vec<String>,
) -> Result<Option<Finding>, Error> {
    // A hotel that is walked as a store would be held to the store's rules, which allow more.
    let simulation = SimulationOptions::default().with_page_limit(options.timeout);
    let simulation = options.sector.into_iter().fold(simulation, SimulationOptions::with_sector);
    let run = match browser.simulate(url, &simulation).await {
        Ok(run) => run,
        Err(error) if error.kind() == ErrorKind::Browser => {
            return Err(Error::new(crate::ErrorKind::Browser, error));
        }
        Err(error) => {
            notes.push(format!("The task was not judged: {error}"));
            return Ok(None);
        }
    };
    let (Some(reason), Some(rule)) = (run.reason(), Rule::get(TASK_FAILED)) else { return Ok(None) };
    let cause = format!("({reason}): {}", run.detail().unwrap_or_default());
    let may_be_no_store =
        run.sector() != Sector::Store || matches!(reason.as_str(), "no_product" | "no_add_to_cart");
    if options.sector.is_none() && may_be_no_store {
        notes.push(format!(
            "The task was not judged, since no sector was stated and this may be no store {cause}"
        ));
    } else if !run.is_conclusive() || *reason == "sold_out" {
        notes.push(format!("The task was not judged {cause}"));
    } else {
        return Ok(Some(
            rule.finding().with_summary(format!("{} {cause}", rule.summary().trim_end_matches('.'))),
        ));
    }
    Ok(None)
}
