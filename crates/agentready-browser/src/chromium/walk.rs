//! Carries out a simulation's actions in Chromium, and shows it the pages.

use std::mem::{swap, take};
use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep, timeout_at};

use super::Tab;
use super::tab::deadline_after;
use super::window::Window;
use crate::obstacle::Cause;
use crate::page::Address;
use crate::{Action, Error, ErrorKind, Intent, Observation, Run, Simulation, SimulationOptions};

/// A [`Simulation`] in a tab of Chromium, for an agent of your own to steer.
///
/// Call [`observe`](Self::observe) and [`act`](Self::act) in turn until there is no observation. The agent
/// has no other hold on the tab, so it can do nothing that the guard has not approved.
#[derive(Debug)]
pub struct Walk {
    window: Window,
    simulation: Simulation,
    options: SimulationOptions,
    deadline: Instant,
    /// When the page that the last action asked for has had its time.
    page_deadline: Instant,
    /// The address of the last observation, or the one that was opened since.
    url: String,
    /// The pages that were open before an action that may open another.
    earlier_pages: Option<Vec<String>>,
    missed: bool,
}

impl Walk {
    pub(super) async fn start(tab: Tab, url: &str, options: &SimulationOptions) -> Result<Self, Error> {
        let mut simulation = Simulation::new(url, options)?;
        simulation.run.simulated_at = Some(format!("{:.0}", jiff::Timestamp::now()));
        tab.state(|tab| tab.gate = take(&mut simulation.gate));
        let url = simulation.run.url().to_owned();
        let mut walk = Self {
            window: Window::new(tab).await?,
            simulation,
            options: options.clone(),
            deadline: deadline_after(options.time_limit),
            page_deadline: Instant::now(),
            url: url.clone(),
            earlier_pages: None,
            missed: false,
        };
        walk.perform(&Action::Open(Intent::Start, url)).await?;
        Ok(walk)
    }

    /// Waits for the page to settle and describes it. Nothing means that the run has ended.
    pub async fn observe(&mut self) -> Result<Option<Observation>, Error> {
        if self.simulation.run.has_ended() {
            return Ok(None);
        }
        let seen = timeout_at(self.deadline, self.look()).await;
        let Ok(page) = seen else {
            let limit = self.options.time_limit;
            let late =
                Cause::TimeLimit.because(format!("The time limit of {limit:?} ran out at {}.", self.url));
            self.decide(|simulation| simulation.stop(late));
            return Ok(None);
        };
        let page = page?;
        let page = self.decide(|simulation| simulation.observe(page).cloned());
        self.take_screenshot().await;
        Ok(page)
    }

    /// What the built-in agent would do now: see [`Simulation::suggest`].
    pub fn suggest(&mut self) -> Option<Action> {
        self.decide(Simulation::suggest)
    }

    /// Whether the guard would approve `action` now.
    pub fn allows(&self, action: &Action) -> bool {
        self.simulation.allows(action)
    }

    /// Carries out `action` if the guard approves it: see [`Simulation::approve`].
    pub async fn act(&mut self, action: &Action) -> Result<(), Error> {
        self.decide(|simulation| simulation.approve(action))?;
        self.perform(action).await
    }

    /// Closes the tab and gives the report.
    pub fn finish(self) -> Run {
        self.simulation.finish()
    }

    /// Lends the simulation the tab's gate. No request is judged meanwhile.
    fn decide<T>(&mut self, decide: impl FnOnce(&mut Simulation) -> T) -> T {
        self.window.tab.state(|tab| {
            swap(&mut tab.gate, &mut self.simulation.gate);
            let decision = decide(&mut self.simulation);
            swap(&mut tab.gate, &mut self.simulation.gate);
            decision
        })
    }

    async fn perform(&mut self, action: &Action) -> Result<(), Error> {
        self.page_deadline = deadline_after(self.options.page_limit);
        let limit = self.page_deadline.min(self.deadline);
        let outcome = match action {
            Action::Wait => {
                timeout_at(limit, self.window.pause("linger")).await.map(|paused| paused.map(drop))
            }
            Action::Escape => timeout_at(limit, self.window.press_escape()).await,
            Action::Open(_, url) => {
                let referrer = std::mem::replace(&mut self.url, url.clone());
                timeout_at(limit, self.window.open(url, &referrer)).await
            }
            Action::Activate(intent, control) => {
                let may_open_page = !matches!(intent, Intent::DismissBanner | Intent::PickVariant);
                self.earlier_pages = may_open_page.then(|| self.window.pages());
                timeout_at(limit, self.window.activate(*control)).await.map(|clicked| {
                    self.missed = !clicked;
                    Ok(())
                })
            }
        };
        // Any other trouble shows in the next observation.
        match outcome {
            Ok(Err(error)) if error.kind() == ErrorKind::Browser => Err(error),
            _ => Ok(()),
        }
    }

    async fn look(&mut self) -> Result<Observation, Error> {
        let _ = timeout_at(self.page_deadline, self.settle()).await;
        let target = self.window.page();
        let mut page = match (&target.navigation, &target.failure) {
            (Some(_), _) => self.abandon_page(),
            (_, Some(failure)) => Observation::new(&target.requested).with_failure(failure),
            _ => match timeout_at(deadline_after(self.options.page_limit), self.read()).await {
                Ok(page) => page?,
                Err(_) => self.abandon_page(),
            },
        };
        if let Some(document) = self.window.page().document {
            if !page.url.starts_with("http") {
                // Chromium shows a page of its own for an error status with no body.
                page = Observation::new(document.url());
            }
            page.status = page.url.starts_with(document.url()).then_some(document.status());
        }
        self.window.tab.state(|tab| {
            page.blocked = take(&mut tab.blocked);
            page.complaints = take(&mut tab.complaints);
        });
        page.missed = take(&mut self.missed);
        self.url.clone_from(&page.url);
        Ok(page)
    }

    /// Waits for the page, and moves to a new tab if the last click opened one and went nowhere itself.
    async fn settle(&mut self) {
        self.window.settle().await;
        let Some(earlier) = &self.earlier_pages else { return };
        // What opens on adding to the cart is an advertisement, unless it is the cart.
        let has_added =
            self.simulation.run.steps().last().is_some_and(|step| step.action() == Intent::AddToCart);
        let is_wanted = |page: &String| {
            let address = Address::new(&self.window.url_of(page));
            !earlier.contains(page) && (!has_added || address.is_cart() || address.is_in_checkout())
        };
        let opened = self.window.pages().into_iter().rfind(is_wanted);
        let has_stayed = self.window.page().url == self.url;
        if let Some(opened) = opened.filter(|_| has_stayed) {
            self.earlier_pages = None;
            self.window.switch_to(opened);
            self.window.settle().await;
        }
    }

    /// Reads the page, again if it leaves while it is being read.
    async fn read(&mut self) -> Result<Observation, Error> {
        loop {
            match self.window.observe().await {
                Err(error) if error.kind() == ErrorKind::Browser => return Err(error),
                Err(error) if error.kind() == ErrorKind::Script => {
                    return Ok(Observation::new(&self.url).with_failure(error.to_string()));
                }
                Err(_) => sleep(Duration::from_millis(100)).await,
                page => return page,
            }
            self.window.settle().await;
        }
    }

    fn abandon_page(&self) -> Observation {
        self.window.post("Page.stopLoading", json!({}));
        let url = Some(self.window.page().requested)
            .filter(|url| !url.is_empty())
            .unwrap_or_else(|| self.url.clone());
        Observation { loading: true, ..Observation::new(url).with_failure("no answer") }
    }

    async fn take_screenshot(&mut self) {
        if !self.options.screenshots {
            return;
        }
        let session = self.window.page().session;
        let shot = timeout_at(
            deadline_after(self.options.page_limit).min(self.deadline),
            self.window.tab.screenshot_of(&session),
        );
        let steps = &mut self.simulation.run.steps;
        if let (Ok(Ok(png)), number, Some(step)) = (shot.await, steps.len(), steps.last_mut()) {
            step.set_screenshot(number, png);
        }
    }
}
