//! Sites that inform a shopper and sell nothing. `name.*` stands for the name under any ending.

pub(super) const NON_SELLERS: [&str; 6] = [REVIEWS, FORUMS, NEWS, MAGAZINES, REFERENCE, INSTITUTIONS];

const REVIEWS: &str = "
    angi.com babygearlab.com bazaarvoice.com bbb.org bestproducts.com bestreviews.com camelcamelcamel.com
    capterra.* checkatrade.com choice.com.au clutch.co consumeraffairs.com consumentenbond.nl
    consumerreports.org ekomi.* feefo.com forbesadvisor.com foursquare.com g2.com geizhals.* getapp.com
    glassdoor.* goodreads.com holidaycheck.* idealo.* imdb.com influenster.com judge.me kelkoo.*
    lesnumeriques.com metacritic.com moneysavingexpert.com nerdwallet.com notebookcheck.* ocu.org
    outdoorgearlab.com pcpartpicker.com pissedconsumer.com pricerunner.* pricespy.* productreview.com.au
    provenexpert.com quechoisir.org ranker.com resellerratings.com reviewed.com reviews.co.uk reviews.io
    rottentomatoes.com rtings.com runrepeat.com sitejabber.com sleepfoundation.org slant.co test.de
    testberichte.de toptenreviews.com tripadvisor.* trustedreviews.com trustedshops.* trustpilot.*
    trustradius.com which.co.uk wirecutter.com yellowpages.* yelp.* yotpo.com
";

const FORUMS: &str = "
    blogger.com blogspot.* bsky.app discord.com facebook.com fandom.com flyertalk.com github.com
    gutefrage.net hotukdeals.com instagram.com linkedin.com medium.com mumsnet.com mydealz.de nextdoor.com
    pinterest.* quora.com redd.it reddit.com slickdeals.net stackexchange.com stackoverflow.com substack.com
    threads.com threads.net tiktok.com tumblr.com twitter.com vimeo.com wordpress.com x.com ycombinator.com
    youtu.be youtube.com zhihu.com
";

const NEWS: &str = "
    abc.net.au aljazeera.com apnews.com axios.com bbc.* bild.de bloomberg.com businessinsider.*
    businesswire.com buzzfeed.com cbc.ca cbsnews.com cnbc.com cnn.com corriere.it dailymail.co.uk
    economist.com elmundo.es elpais.com express.co.uk faz.net focus.de forbes.com fortune.com foxnews.com
    ft.com globenewswire.com guardian.co.uk huffpost.com hurriyet.com.tr independent.* indiatimes.com
    irishtimes.com latimes.com lefigaro.fr lemonde.fr metro.co.uk mirror.co.uk msn.com nbcnews.com
    newsweek.com nikkei.com npr.org nymag.com nypost.com nytimes.com prnewswire.com repubblica.it
    reuters.com smh.com.au spiegel.de standard.co.uk stern.de sueddeutsche.de telegraph.co.uk
    theatlantic.com theglobeandmail.com theguardian.com thesun.co.uk thetimes.* time.com today.com
    usatoday.com usnews.com vox.com washingtonpost.com welt.de wsj.com yahoo.com zeit.de
";

const MAGAZINES: &str = "
    allrecipes.com allure.com apartmenttherapy.com architecturaldigest.com arstechnica.com bbcgoodfood.com
    bhg.com bonappetit.com byrdie.com chip.de cnet.com cntraveler.com cntraveller.com computerbild.de
    cosmopolitan.com delish.com digitaltrends.com eater.com eatingwell.com elle.* engadget.com
    epicurious.com esquire.com fodors.com foodandwine.com foodnetwork.com frommers.com gearpatrol.com
    gizmodo.com glamour.* goodhousekeeping.com gq.com harpersbazaar.com heise.de idealhome.co.uk instyle.com
    lifehacker.com lonelyplanet.com marthastewart.com mashable.com menshealth.com outsideonline.com
    pcmag.com pcworld.com people.com popularmechanics.com realsimple.com runnersworld.com seriouseats.com
    t3.com tastingtable.com techcrunch.com techradar.com thekitchn.com thepointsguy.com thespruce.com
    thespruceeats.com theverge.com timeout.com tomsguide.com tomshardware.com travelandleisure.com
    verywellfit.com verywellhealth.com vogue.* whowhatwear.com wired.* womenshealthmag.com zdnet.com
";

const REFERENCE: &str = "
    archive.org arxiv.org bing.com britannica.com chatgpt.com claude.ai clevelandclinic.org duckduckgo.com
    encyclopedia.com google.* healthline.com investopedia.com mayoclinic.org medicalnewstoday.com
    merriam-webster.com openai.com perplexity.ai researchgate.net sciencedirect.com statista.com webmd.com
    wikidata.org wikihow.com wikimedia.org wikipedia.org wikivoyage.org wikiwand.com wiktionary.org
";

const INSTITUTIONS: &str =
    "ac.jp ac.uk edu edu.au europa.eu gc.ca go.jp gouv.fr gov gov.au gov.uk int mil nhs.uk";
