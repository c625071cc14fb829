//! One run as a state machine: it takes in pages, asks the agent and the guard, and writes the report.

use std::collections::HashSet;

use agentready_model::{Secrets, Sector};
use agentready_words::lists::walk;

use crate::agent::{self, Agent};
use crate::error::web_url;
use crate::guard::{Gate, Guard, Permit, Verdict};
use crate::journey::{Journey, escape_key, key_of, reload_key};
use crate::obstacle::{Cause, Obstacle};
use crate::page::{Address, DOUBTFUL, Purpose, Template, Visitor, has};
use crate::{
    Action, Control, Error, ErrorKind, Intent, NetworkRequest, Observation, Run, SimulationOptions, Step,
    StoppedAt,
};

/// Bounds the waits, misses and refusals that one step can bring with it.
const TURNS_PER_STEP: usize = 10;

/// A contact form may lead to a search, and that to its results.
const MAX_STEPS_BEYOND: usize = 2;
/// How many waits the page beyond a goal gets to show its form.
const WAITS_BEYOND: u64 = 3;

/// The id of the banner that a whole page can be. The page script counts its ids up from 0.
const WHOLE_PAGE: u32 = (1 << 20) - 1;

const OPENING_INTENTS: [Intent; 5] =
    [Intent::Browse, Intent::OpenProduct, Intent::OpenCart, Intent::GoToCheckout, Intent::OpenForm];

type Cleared = HashSet<(Intent, String)>;

/// The decisions of one run, with no browser, clock or network: observation in, action out.
///
/// Load the start address, then call [`next_action`](Self::next_action) until it gives nothing. To use an
/// agent of your own, call [`observe`](Self::observe), choose an action, and carry it out only if
/// [`approve`](Self::approve) does. Either way, send only what [`allows_request`](Self::allows_request) lets through.
#[derive(Clone, Debug)]
pub struct Simulation {
    options: SimulationOptions,
    journey: Journey,
    agent: Agent,
    /// The page on which one action may be taken.
    page: Option<Observation>,
    /// The addresses that the guard has cleared on the pages so far.
    cleared: Cleared,
    template: Option<Template>,
    turns: usize,
    /// Some page led to a way to book or to get in touch.
    takes_requests: bool,
    /// The goal, once a page has shown it, and whether that page let a guest go on.
    goal: Option<(StoppedAt, bool)>,
    /// The one action that is left at a goal with a page beyond it, and the name of its control.
    beyond: Option<(Action, String)>,
    steps_beyond: usize,
    pub(crate) gate: Gate,
    pub(crate) run: Run,
}

impl Simulation {
    /// Begins a run at `url`, which must be `http` or `https` and hold no login.
    pub fn new(url: &str, options: &SimulationOptions) -> Result<Self, Error> {
        let url = web_url(url)?;
        if !url.username().is_empty() || url.password().is_some() {
            let message = "the address holds a user name or password, and the simulator never logs in";
            return Err(Error::new(ErrorKind::InvalidUrl, message));
        }
        Ok(Self {
            run: Run::new(url.as_str(), options.sector.unwrap_or(Sector::Store)),
            options: options.clone(),
            journey: Journey::default(),
            agent: Agent::default(),
            page: None,
            cleared: HashSet::new(),
            template: None,
            turns: 0,
            takes_requests: false,
            goal: None,
            beyond: None,
            steps_beyond: 0,
            gate: Gate::at(url.as_str()),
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
    pub fn observe(&mut self, mut page: Observation) -> Option<&Observation> {
        (self.page, self.beyond) = (None, None);
        if self.run.has_ended() {
            return None;
        }
        self.turns += 1;
        page.read = Default::default();
        page.mark_gate(WHOLE_PAGE, false);
        match &self.template {
            Some(template) => template.mark(&mut page),
            None => self.template = Template::of(&page),
        }
        self.take_in(&page);
        if self.journey.last().is_some()
            && has(walk::ORDER_PLACED, &page.heading)
            && !self.journey.showed_before(&page.heading)
        {
            let detail = format!(
                "{} says {:?}. Check whether the site took an order or a booking.",
                page.url, page.heading
            );
            self.goal = None;
            self.stop(Cause::OrderSuspected.because(detail));
        } else if let Some(form) = self.form_on(&page) {
            self.arrive(page, form);
        } else if self.goal.is_some() {
            match page.is_pending() && !page.is_error() && self.journey.waits < WAITS_BEYOND {
                true => self.page = Some(page),
                false => self.end(),
            }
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

    /// Notes the goal, and ends the run unless the guard clears a page beyond it.
    fn arrive(&mut self, page: Observation, form: StoppedAt) {
        self.gate.grant(Permit::sealed(), &page.url);
        if form != StoppedAt::ContactForm || self.goal.is_none() {
            let was_guest = self.goal.is_some_and(|(_, offers_guest)| offers_guest);
            self.goal = Some((form, was_guest || page.offers_guest_checkout()));
        }
        let has_room = self.steps_beyond < MAX_STEPS_BEYOND
            && self.journey.waits < WAITS_BEYOND + 1
            && self.run.steps.len() < self.options.max_steps;
        let guard = Guard::new(&page, &self.journey, self.run.sector);
        self.beyond = guard.beyond(form).filter(|_| has_room).map(|(intent, control, address)| {
            (Action::Open(intent, address.as_str().to_owned()), control.describe())
        });
        if self.beyond.is_some() { self.page = Some(page) } else { self.end() }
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
        self.takes_requests = self.takes_requests
            || agent::takes_requests(page)
            || page.request_form(false) == Some(StoppedAt::BookingForm);
        self.compare_prices(page);
        self.journey.see(page, self.gate.was_silent());
        let doubt = page.notices().iter().map(|notice| notice.says.weight).max().unwrap_or_default();
        let binds = page.notices().iter().any(|notice| notice.says.binds);
        let is_warned = binds || (self.journey.visitor == Visitor::Known && doubt >= DOUBTFUL);
        if is_warned || !page.is_readable() {
            self.gate.seal(&page.url);
        }
        // What an earlier page cleared may be what this one warns of.
        if is_warned || (page.is_cart() && !page.is_error()) {
            self.cleared.retain(|(intent, _)| !matches!(intent, Intent::GoToCheckout | Intent::OpenForm));
        }
        self.clear_addresses(page);
    }

    /// Reads the item's price off the first cart or drawer that lists it.
    fn compare_prices(&mut self, page: &Observation) {
        if self.journey.product().is_none() || self.run.cart_price.is_some() {
            return;
        }
        let drawer = page
            .content()
            .find(|control| control.purpose() == Purpose::Checkout && control.overlay.is_some());
        let is_list = page.is_cart() || self.journey.is_in_checkout(page);
        let item = &self.journey.item;
        let in_page = is_list.then(|| item.compare(page, None)).flatten();
        self.run.cart_price = in_page.or_else(|| item.compare(page, drawer?.overlay));
    }

    fn clear_addresses(&mut self, page: &Observation) {
        let guard = Guard::new(page, &self.journey, self.run.sector);
        let is_cart_doubted = guard.doubts_the_cart();
        for control in &page.controls {
            let cleared = OPENING_INTENTS
                .into_iter()
                .filter_map(|intent| Some((intent, guard.destination(intent, control)?)));
            self.cleared.extend(cleared.map(|(intent, address)| (intent, address.as_str().to_owned())));
        }
        if is_cart_doubted {
            let carts = self.cleared.iter().filter(|(intent, _)| *intent == Intent::OpenCart);
            self.journey.warned_of.extend(carts.map(|(_, url)| url.clone()));
        }
    }

    fn form_on(&self, page: &Observation) -> Option<StoppedAt> {
        if page.is_error() {
            return None;
        }
        if self.run.sector != Sector::Store {
            let has_form_left = || {
                let links = page.controls.iter().filter(|link| link.purpose() == Purpose::Book);
                let mut forms = links.filter_map(|link| {
                    Guard::new(page, &self.journey, self.run.sector).destination(Intent::OpenForm, link)
                });
                forms.any(|form| !self.journey.visited.contains(form.as_str()))
            };
            let is_at_choice =
                || (page.offers_rooms_to_book() && !has_form_left()).then_some(StoppedAt::BookingForm);
            return page.request_form(agent::came_to_book(page, &self.journey)).or_else(is_at_choice);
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
        if self.goal.is_some() {
            return Some(self.beyond.as_ref().map_or(Action::Wait, |(action, _)| action.clone()));
        }
        let steps_left = self.options.max_steps.saturating_sub(self.run.steps.len());
        let mut decide =
            || self.agent.decide(page, &self.journey, self.run.sector, self.options.page_limit, steps_left);
        // A link that the agent noted on an earlier page may have lost its clearance since.
        let is_stale = |decision: &Result<Action, Obstacle>| matches!(decision, Ok(Action::Open(intent, url)) if !Self::may_open(&self.cleared, &self.journey, page, *intent, url));
        let decision = (0..TURNS_PER_STEP).map(|_| decide()).find(|decision| !is_stale(decision));
        let obstacle = match decision {
            Some(Ok(action)) => return Some(action),
            Some(Err(obstacle)) => obstacle,
            None => {
                Cause::UnsafeControl.because(format!("No way on from {} is known to be harmless.", page.url))
            }
        };
        let is_no_shop =
            self.options.sector.is_none() && self.run.sector == Sector::Store && !self.journey.has_seen_shop;
        if is_no_shop && obstacle.cause <= Cause::UnsafeControl && self.takes_requests {
            return self.start_over_as_a_service();
        }
        // A page that only looked like a product is no fault of a site that may sell nothing.
        let is_misread = is_no_shop && obstacle.cause == Cause::NoAddToCart;
        self.stop(obstacle.certain_if(!is_misread));
        None
    }

    /// A site on which nothing can be bought is walked again, for its booking or contact form.
    fn start_over_as_a_service(&mut self) -> Option<Action> {
        let page = self.page.take()?;
        (self.run.sector, self.options.sector) = (Sector::Service, Some(Sector::Service));
        self.agent = Agent::default();
        self.journey.visited.clear();
        self.journey.moves.clear();
        self.observe(page)?;
        self.suggest()
    }

    /// Whether the guard would approve `action` on the observed page.
    pub fn allows(&self, action: &Action) -> bool {
        self.permit(action).is_some()
    }

    fn permit(&self, action: &Action) -> Option<Permit> {
        let page = self.page.as_ref()?;
        match action {
            Action::Wait => Some(Permit::sealed()),
            Action::Open(_, url) if self.beyond.as_ref().is_some_and(|(left, _)| left == action) => {
                Some(Permit::opening(&Address::new(url)))
            }
            _ if self.goal.is_some() => None,
            Action::Escape => Some(Permit::sealed()),
            Action::Open(intent, url) => Self::may_open(&self.cleared, &self.journey, page, *intent, url)
                .then(|| Permit::opening(&Address::new(url))),
            Action::Activate(intent, id) => {
                Guard::new(page, &self.journey, self.run.sector).permit(*intent, only_control(page, *id)?)
            }
        }
    }

    fn may_open(cleared: &Cleared, journey: &Journey, page: &Observation, intent: Intent, url: &str) -> bool {
        let is_reload =
            intent == Intent::OpenCart && url == page.address().as_str() && page.address().is_cart();
        is_reload || (cleared.contains(&(intent, url.to_owned())) && !journey.warned_of.contains(url))
    }

    /// Whether a request may be sent now. Ask once for each, since a change is let through only once.
    ///
    /// Pages, files and calls that only ask for something pass. A change passes only when the last approved action
    /// was for it: an item for the cart, the answer to a banner, or the opening of a checkout.
    pub fn allows_request(&mut self, request: &NetworkRequest) -> bool {
        self.gate.judge(request) == Verdict::Pass
    }

    /// Puts `action` to the guard and records it as taken. Each observation allows one action.
    ///
    /// After a refusal, which is an error of kind [`ErrorKind::Refused`], another action may be put.
    pub fn approve(&mut self, action: &Action) -> Result<(), Error> {
        let Some((permit, page)) = self.permit(action).and_then(|permit| Some((permit, self.page.take()?)))
        else {
            let message = Secrets::in_address(self.run.url()).hide(&format!("the guard refuses {action:?}"));
            return Err(Error::new(ErrorKind::Refused, message));
        };
        let here = page.address();
        let (intent, key, step) = match action {
            // What the last action set going may go on.
            Action::Wait => {
                self.journey.waits += 1;
                return Ok(());
            }
            Action::Escape => (
                Intent::DismissBanner,
                escape_key(&page),
                Step::new(Intent::DismissBanner, "Escape", &page.url),
            ),
            Action::Open(intent, url) => {
                self.journey.visited.insert(url.clone());
                let key = if url == here.as_str() { reload_key(&here) } else { url.clone() };
                self.steps_beyond += usize::from(self.goal.is_some());
                let name = self.beyond.as_ref().map(|(_, name)| name.as_str()).or(self.agent.name_of(url));
                (*intent, key, Step::new(*intent, name.unwrap_or(url), url))
            }
            Action::Activate(intent, id) => {
                let Some(control) = only_control(&page, *id) else { return Ok(()) };
                if *intent == Intent::AddToCart {
                    self.journey.record_item(&page, control);
                    self.run.cart_price = None;
                }
                (*intent, key_of(&page, control), Step::new(*intent, &control.describe(), &page.url))
            }
        };
        // The way back, should this step come to nothing.
        match intent {
            Intent::AddToCart => self.cleared.insert((Intent::OpenProduct, here.as_str().to_owned())),
            Intent::GoToCheckout => self.cleared.insert((Intent::OpenCart, here.as_str().to_owned())),
            _ => false,
        };
        let control = if let Action::Activate(_, id) = action { only_control(&page, *id) } else { None };
        self.journey.record(&page, intent, key, control.is_some_and(|control| !control.is_link()));
        self.run.steps.push(step);
        self.gate.grant(permit, control.and_then(|control| control.frame.as_ref()).unwrap_or(&page.url));
        Ok(())
    }

    /// Allows nothing more. A run that has seen its goal has reached it, whatever came after.
    fn end(&mut self) {
        self.page = None;
        self.gate.grant(Permit::sealed(), "");
        if let Some((form, offers_guest)) = self.goal {
            self.run.succeed(form, offers_guest);
        }
    }

    pub(crate) fn stop(&mut self, obstacle: Obstacle) {
        self.end();
        // A site may need a request or a link that the guard stopped, and then seem broken.
        let was_warned = !(self.journey.warned_of.is_empty() && self.journey.warnings.is_empty());
        let was_left_alone =
            (self.run.blocked_requests.is_empty() && !was_warned) || obstacle.cause == Cause::Captcha;
        if !self.run.has_ended() {
            self.run.fail(obstacle.certain_if(was_left_alone), self.journey.product().is_some());
        }
    }

    /// The report, without the tokens of the start address. A run that has not ended gets the reason `agent_stopped`.
    pub fn finish(mut self) -> Run {
        self.stop(Cause::AgentStopped.because("The agent stopped before the checkout."));
        self.run.without_secrets()
    }
}

/// The control with this id, unless two share it.
fn only_control(page: &Observation, id: u32) -> Option<&Control> {
    let mut named = page.controls.iter().filter(|control| control.id == id);
    named.next().filter(|_| named.next().is_none())
}
