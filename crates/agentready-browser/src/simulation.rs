use std::collections::HashSet;

use agentready_model::Sector;

use crate::agent::{self, Agent};
use crate::error::web_url;
use crate::guard::Guard;
use crate::journey::{Journey, key_of};
use crate::obstacle::{Cause, Obstacle};
use crate::page::Purpose;
use crate::{Action, Error, ErrorKind, Intent, Observation, Run, SimulationOptions, Step, StoppedAt};

/// Bounds the waits, misses and refusals that one step can bring with it.
const TURNS_PER_STEP: usize = 10;

const OPENING_INTENTS: [Intent; 5] =
    [Intent::Browse, Intent::OpenProduct, Intent::OpenCart, Intent::GoToCheckout, Intent::OpenForm];

/// The decisions of one run, with no browser, clock or network: observation in, action out.
///
/// Load the start address, then call [`next_action`](Self::next_action) until it gives nothing. To use an
/// agent of your own, call [`observe`](Self::observe), choose an action, and carry it out only if
/// [`approve`](Self::approve) does.
#[derive(Clone, Debug)]
pub struct Simulation {
    options: SimulationOptions,
    journey: Journey,
    agent: Agent,
    /// The page on which one action may be taken.
    page: Option<Observation>,
    /// The addresses that the guard has cleared on the pages so far.
    cleared: HashSet<(Intent, String)>,
    turns: usize,
    pub(crate) run: Run,
}

impl Simulation {
    /// Begins a run at `url`, which must be `http` or `https` and hold no login.
    pub fn new(url: &str, options: &SimulationOptions) -> Result<Self, Error> {
        let url = web_url(url)?;
        if !url.username().is_empty() || url.password().is_some() {
            let message = "the address holds a user name or password, which the run's report would show";
            return Err(Error::new(ErrorKind::InvalidUrl, message));
        }
        Ok(Self {
            run: Run::new(url.as_str(), options.sector.unwrap_or(Sector::Store)),
            options: options.clone(),
            journey: Journey::default(),
            agent: Agent::default(),
            page: None,
            cleared: HashSet::new(),
            turns: 0,
        })
    }

    /// What the built-in agent does on this page, approved by the guard. Nothing means that the run has ended.
    pub fn next_action(&mut self, page: Observation) -> Option<Action> {
        self.observe(page)?;
        let action = self.suggest()?;
        self.approve(&action).ok().map(|()| action)
    }

    /// Takes in the page as it is now, and hands it back unless the run has ended: at checkout, at a
    /// CAPTCHA or at the step limit.
    pub fn observe(&mut self, page: Observation) -> Option<&Observation> {
        self.page = None;
        if self.run.has_ended() {
            return None;
        }
        self.turns += 1;
        self.take_in(&page);
        if let Some(form) = self.form_on(&page) {
            self.run.succeed(form, page.offers_guest_checkout());
        } else if page.is_challenge() {
            self.stop(Cause::Captcha.because(format!("{} asks for a CAPTCHA.", page.url)));
        } else if self.run.steps.len() >= self.options.max_steps
            || self.turns / TURNS_PER_STEP > self.options.max_steps
        {
            self.stop(
                Cause::StepLimit.because(format!("The limit of {} steps ran out.", self.options.max_steps)),
            );
        } else {
            self.page = Some(page);
        }
        self.page.as_ref()
    }

    fn take_in(&mut self, page: &Observation) {
        if page.missed && self.journey.moves.last().is_some_and(|last| !last.missed) {
            self.run.steps.pop();
        }
        if let Some(step) = self.run.steps.last_mut() {
            step.url.clone_from(&page.url);
        }
        if self.options.sector.is_none() && self.journey.last().is_none() {
            self.run.sector = agent::sector_of(page);
        }
        for url in &page.blocked {
            if !self.run.blocked_requests.contains(url) {
                self.run.blocked_requests.push(url.clone());
            }
        }
        self.journey.see(page);
        let guard = Guard::new(page, &self.journey);
        for control in &page.controls {
            let cleared = OPENING_INTENTS
                .into_iter()
                .filter_map(|intent| Some((intent, guard.destination(intent, control)?)));
            self.cleared.extend(cleared.map(|(intent, address)| (intent, address.as_str().to_owned())));
        }
    }

    fn form_on(&self, page: &Observation) -> Option<StoppedAt> {
        if page.status.is_some_and(|status| status >= 400) {
            return None;
        }
        if self.run.sector != Sector::Store {
            return page.request_form(agent::came_to_book(page, &self.journey));
        }
        let has_left = self.journey.has_come_through_checkout(page);
        let form = page.checkout_form(has_left || page.address().is_in_checkout());
        let is_past_product =
            self.journey.product().is_some_and(|product| product != page.address().as_str())
                || [Intent::OpenCart, Intent::GoToCheckout]
                    .into_iter()
                    .any(|intent| self.journey.has_done(intent));
        // Before that, an address form may be for a catalogue or a shop finder.
        let can_order = || {
            form != Some(StoppedAt::LoginOrGuest)
                && page.offers(Purpose::Order).is_some_and(|order| !order.is_link())
        };
        form.filter(|_| is_past_product || page.address().is_in_checkout() || can_order())
    }

    /// What the built-in agent would do on the observed page. When it knows no way on, the run ends with its reason.
    pub fn suggest(&mut self) -> Option<Action> {
        let page = self.page.as_ref()?;
        match self.agent.decide(page, &self.journey, self.run.sector, self.options.page_limit) {
            Ok(action) => return Some(action),
            Err(obstacle) => self.stop(obstacle),
        }
        None
    }

    /// Whether the guard would approve `action` on the observed page.
    pub fn allows(&self, action: &Action) -> bool {
        let Some(page) = &self.page else { return false };
        match action {
            Action::Wait => true,
            Action::Open(intent, url) => self.cleared.contains(&(*intent, url.clone())),
            Action::Activate(intent, id) => {
                let mut named = page.controls.iter().filter(|control| control.id == *id);
                matches!((named.next(), named.next()), (Some(control), None)
                    if Guard::new(page, &self.journey).may_activate(*intent, control))
            }
        }
    }

    /// Puts `action` to the guard and records it as taken. Each observation allows one action.
    ///
    /// After a refusal, which is an error of kind [`ErrorKind::Refused`], another action may be put.
    pub fn approve(&mut self, action: &Action) -> Result<(), Error> {
        let is_allowed = self.allows(action);
        let Some(page) = self.page.take_if(|_| is_allowed) else {
            return Err(Error::new(ErrorKind::Refused, format!("the guard refuses {action:?}")));
        };
        match action {
            Action::Wait => self.journey.waits += 1,
            Action::Open(intent, url) => {
                self.journey.record(&page, *intent, url.clone(), false);
                self.journey.visited.insert(url.clone());
                self.run.steps.push(Step::new(*intent, self.agent.name_of(url).unwrap_or(url), url));
            }
            Action::Activate(intent, id) => {
                for control in page.controls.iter().filter(|control| control.id == *id) {
                    self.journey.record(&page, *intent, key_of(&page, control), !control.is_link());
                    self.run.steps.push(Step::new(*intent, &control.describe(), &page.url));
                }
                if *intent == Intent::AddToCart {
                    self.cleared.insert((Intent::OpenProduct, page.address().as_str().to_owned()));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn stop(&mut self, obstacle: Obstacle) {
        self.page = None;
        if !self.run.has_ended() {
            self.run.fail(obstacle, self.journey.product().is_some());
        }
    }

    /// The report. A run that has not ended gets the reason `agent_stopped`.
    pub fn finish(mut self) -> Run {
        self.stop(Cause::AgentStopped.because("The agent stopped before the checkout."));
        self.run
    }
}
