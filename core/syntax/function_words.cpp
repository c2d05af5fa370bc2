#include "core/syntax/function_words.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace loewner {
namespace {

/// An entry is a word, or a lemma and its forms: `he:him`.
std::map<std::string_view, FunctionWord> buildFunctionWordTable() {
    using enum FunctionKind;
    constexpr auto entriesByKind = std::to_array<std::pair<FunctionKind, std::string_view>>({
        {Determiner, "a:an:such_a:such_an the every no:no_more a_lot_of:lots_of:plenty_of:a_great_deal_of "
                     "a_couple_of a_number_of"},
        {Quantifier, "some any all each both either neither another several many:very_many much few:very_few "
                     "a_few most half "
                     "enough this these those no:none"},
        {Possessive, "i:my you:your he:his she:her it:its we:our they:their"},
        {Pronoun, "i:me you he:him she it we:us they:them myself yourself himself herself itself ourselves "
                  "yourselves themselves each_other:one_another yours hers ours theirs others "
                  "person:somebody:someone:anybody:anyone:everybody:everyone:nobody:no_one:no-one "
                  "thing:something:anything:everything:nothing"},
        {RelativePronoun, "that who:whom which whose what whoever whatever"},
        {Preposition,
         "about above across after against along alongside amid among around as at atop before "
         "behind below beneath beside besides between beyond by despite down during except for from "
         "in into of off on onto out over per since than through throughout to toward:towards under "
         "underneath until:till up upon via with within without according_to ahead_of apart_from "
         "because_of close_to due_to except_for in_front_of in_spite_of instead_of next_to "
         "on_top_of out_of outside_of inside_of"},
        {Conjunction, "and:&:as_well_as or but nor"},
        {Subordinator, "if:even_if unless because although:though whereas whether while when whenever where "
                       "wherever lest why"},
        {Auxiliary, "be:am:is:are:was:were:been:being have:has:had:having do:does:did"},
        {Modal, "can could may might must shall should will would ought"},
        {Negation, "not never no_longer"},
        {Adverbial, "at_all as_well"},
        {Punctuation, ", ; : ? . ! - 's"},
    });
    std::map<std::string_view, FunctionWord> table;
    for (const auto& [kind, entries] : entriesByKind) {
        for (const std::string_view entry : splitText(entries, " ")) {
            const std::vector<std::string_view> forms = splitText(entry, entry.size() > 1 ? ":" : "");
            // "person" and "thing" are nouns, and "I" is no possessive.
            const bool hasBorrowedLemma = kind == Possessive || isInWordList(forms[0], "person thing");
            for (const std::string_view form : std::span(forms).subspan(hasBorrowedLemma ? 1 : 0)) {
                table.try_emplace(form, kind, std::string(forms[0]));
            }
        }
    }
    return table;
}

std::optional<double> parseNumberWord(std::string_view word) {
    static const std::vector<std::string_view> units =
        splitText("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
                  "fifteen sixteen seventeen eighteen nineteen",
                  " ");
    static const std::vector<std::string_view> tens =
        splitText("twenty thirty forty fifty sixty seventy eighty ninety", " ");
    if (const auto match = std::ranges::find(units, word); match != units.end()) {
        return match - units.begin();
    }
    if (const auto match = std::ranges::find(tens, word); match != tens.end()) {
        return 20 + 10 * (match - tens.begin());
    }
    constexpr auto multipliers = std::to_array<std::pair<std::string_view, double>>(
        {{"dozen", 12}, {"hundred", 100}, {"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}});
    const auto match = std::ranges::find(multipliers, word, &std::pair<std::string_view, double>::first);
    return match == multipliers.end() ? std::nullopt : std::optional(match->second);
}

} // namespace

FunctionWord classifyFunctionWord(std::string_view word) {
    static const std::map<std::string_view, FunctionWord> table = buildFunctionWordTable();
    if (const auto entry = table.find(word); entry != table.end()) {
        return entry->second;
    }
    if (const std::optional<double> value = parseNumeral(word)) {
        return {FunctionKind::Numeral, formatExactNumber(*value)};
    }
    return {};
}

bool isNumeralBound(std::string_view word) {
    return isInWordList(word, "at_least at_most more_than less_than fewer_than no_more_than not_more_than "
                              "no_less_than not_less_than no_fewer_than exactly precisely only just almost "
                              "nearly approximately roughly");
}

std::optional<double> parseNumeral(std::string_view word) {
    if (!word.empty() && word.front() >= '0' && word.front() <= '9') {
        std::string digits(word);
        std::erase(digits, ',');
        return parseNumber<double>(digits, std::chars_format::fixed);
    }
    double total = 0;
    double group = 0;
    const std::vector<std::string_view> parts = splitText(word, "-_");
    for (const std::string_view part : parts) {
        const std::optional<double> value = part == "a" && parts.size() > 1 ? 1 : parseNumberWord(part);
        const bool isMultiplier = value >= 100 || part == "dozen";
        // Only a unit can follow a multiple of ten: "twenty one", but not "two three".
        const double lastTwoDigits = std::fmod(group, 100);
        if (!value ||
            (!isMultiplier && lastTwoDigits > 0 && (value > 9 || std::fmod(lastTwoDigits, 10) > 0))) {
            return std::nullopt;
        }
        group = isMultiplier ? std::max(group, 1.0) * *value : group + *value;
        total += value >= 1000 ? std::exchange(group, 0) : 0;
    }
    return parts.empty() || word.ends_with("_a") ? std::nullopt : std::optional(total + group);
}

bool isInWordList(std::string_view word, std::string_view wordList) {
    return std::ranges::any_of(std::views::split(wordList, ' '),
                               [&](const auto& entry) { return std::string_view(entry) == word; });
}

} // namespace loewner
