//! Words that are capitalised in answers without naming a seller, and that are also somebody's domain.

pub(super) const ORDINARY_WORDS: &str = "
    a about all also an and any as at be but by can do for from go here how however if in is it its just
    me more most my new no not note now of on one or our out see so some that the their then there these they
    this to today try up us use we what when where which who why with yes you your
    advice best better book brand brands budget buy cheap check choice compare cons deal deals delivery
    discount example fast find free gift gifts good great guide help home hotel hotels info local look market
    online option options order organic overall premium price prices product products pros quality rating
    ratings returns review reviews sale search service services shipping shop shopping shops source sources
    store stores summary tip tips top travel value visit website
    monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december christmas
    america australia canada china england eu europe france germany india ireland italy japan london paris
    spain uk usa
";

/// What sellers put before or after their name when the plain domain is taken.
pub(super) const DOMAIN_PADDING: &str = "brand buy co company direct drink eat get group hq inc ltd official online shop store the try uk usa wear";

/// A name that ends in one of these is a publication's or a community's.
pub(super) const PUBLICATION_WORDS: &str =
    "blog encyclopedia forum forums gazette magazine news newsletter podcast review reviews tribune wiki";

/// Words that follow a seller's name at the start of a sentence, where its capital says nothing.
pub(super) const AFTER_A_SUBJECT: &str = "
    & also and are can carries comes could delivers does focuses gets gives has have is keeps makes may might now
    offers often or produces provides ranks remains runs seems sells ships should specialises specializes stands
    still stocks tends usually was will would
    bietet hat ist verkauft est propose vend es ofrece tiene vende è offre é oferece biedt heeft verkoopt
";
