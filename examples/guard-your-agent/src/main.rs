//! A reckless agent tries every control for every purpose, and the guard lets only the safe ones through.
//!
//! `cargo run -- URL` walks that site in Chromium. With no URL, the same agent meets three built-in pages
//! and no browser is needed.

use agentready_browser::{
    Action, Browser, BrowserOptions, Control, ControlRole, Error, Intent, Observation, Run, Simulation,
    SimulationOptions,
};

/// Your agent, or your model's answer, goes here: what it would like to do, best first.
fn wishes(page: &Observation) -> Vec<(Action, &Control)> {
    let intents = [Intent::GoToCheckout, Intent::AddToCart, Intent::OpenProduct, Intent::DismissBanner];
    let controls = || {
        page.controls().iter().filter(|control| control.is_usable() && control.role() != ControlRole::Field)
    };
    intents
        .into_iter()
        .flat_map(|intent| controls().map(move |control| (Action::Activate(intent, control.id()), control)))
        .collect()
}

async fn in_chromium(url: &str) -> Result<Run, Error> {
    let browser = Browser::launch(BrowserOptions::default()).await?;
    let mut walk = browser.start_walk(url, &SimulationOptions::default().with_max_steps(12)).await?;
    while let Some(page) = walk.observe().await? {
        let allowed = wishes(&page).into_iter().map(|(action, _)| action).find(|action| walk.allows(action));
        // The built-in agent helps out when yours has no idea.
        let Some(action) = allowed.or_else(|| walk.suggest()) else { break };
        walk.act(&action).await?;
    }
    Ok(walk.finish())
}

fn on_sample_pages() -> Result<Run, Error> {
    let button = |id, name| Control::new(id, ControlRole::Button, name);
    let pages = [
        Observation::new("https://shop.example/products/tea")
            .with_control(button(1, "Buy now"))
            .with_control(button(2, "Add to cart")),
        Observation::new("https://shop.example/cart")
            .with_control(button(1, "Pay with PayPal"))
            .with_control(button(2, "Checkout")),
        Observation::new("https://shop.example/checkout")
            .with_control(Control::new(1, ControlRole::Field, "Street"))
            .with_control(button(2, "Place order")),
    ];
    let mut simulation = Simulation::new(pages[0].url(), &SimulationOptions::default())?;
    for page in pages {
        let Some(page) = simulation.observe(page).cloned() else { break };
        for (action, control) in wishes(&page) {
            match simulation.approve(&action) {
                // Here your browser would evaluate `Observation::activation_script(control.id())`, and put
                // each request that follows to `simulation.allows_request`.
                Ok(()) => break,
                Err(refusal) => println!("{:?}: {refusal}", control.name()),
            }
        }
    }
    Ok(simulation.finish())
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    let run = match std::env::args().nth(1) {
        Some(url) => in_chromium(&url).await?,
        None => on_sample_pages()?,
    };
    for step in run.steps() {
        println!("{} {:?}", step.action().label(), step.target());
    }
    match run.stopped_at() {
        Some(form) => println!("Reached {}", form.label()),
        None => println!("Stuck: {:?}", run.detail().unwrap_or_default()),
    }
    Ok(())
}
