//! The legal forms that companies carry in their names and answers leave out.

/// Forms that are no ordinary word, so that they count in any letter case. Points are left out.
const ANY_CASE: &str = "aps bv bvba corp corporation doo eirl eurl gmbh inc incorporated kft lda limited llc llp ltd \
                        ltda mbh nv oyj plc pte pty pvt sarl sprl srl sro ооо тов";
/// Forms that count only as written here: "Serenity Spa" is no "SpA".
const AS_WRITTEN: &str = "AB AG AS A/S ASA KG KK LP OHG Oy SA SAS SE SL SpA UG eK";
/// Forms that stand before or after a name with no space.
const UNSPACED: [&str; 7] =
    ["株式会社", "有限会社", "合同会社", "股份有限公司", "有限责任公司", "有限公司", "주식회사"];

pub(super) fn is_legal_form(word: &str) -> bool {
    let word = word.replace(['.', ',', '(', ')'], "");
    let lower_case = word.to_lowercase();
    ANY_CASE.split(' ').any(|form| form == lower_case) || AS_WRITTEN.split(' ').any(|form| form == word)
}

/// `name` without its legal form, if it has one.
pub(super) fn without_legal_form(name: &str) -> Option<&str> {
    let stripped = |form: &&str| name.strip_suffix(form).or_else(|| name.strip_prefix(form));
    let mut short = UNSPACED.iter().find_map(stripped).unwrap_or(name).trim();
    short = short.strip_suffix("Sp. z o.o.").or_else(|| short.strip_prefix("ООО ")).unwrap_or(short).trim();
    while let Some((rest, last)) = short.rsplit_once(' ') {
        let rest = rest.trim_end_matches([' ', ',', '&']);
        // "Tea Co" is a trade name, and would leave only the goods.
        let is_company = last.trim_end_matches('.').eq_ignore_ascii_case("co") && rest.contains(' ');
        if !is_company && !is_legal_form(last) {
            break;
        }
        short = rest;
    }
    (short != name).then_some(short)
}
