#pragma once

// The closed word classes of English. Words are normalized, with underscores for spaces.

#include "core/syntax/syntax_tree.h"

namespace loewner {

enum class FunctionKind {
    /// A content word.
    None,
    /// Always precedes a noun: the, every, a lot of.
    Determiner,
    /// A determiner that can also stand alone: some, many, this.
    Quantifier,
    Possessive,
    /// Precedes a numeral: at least, exactly.
    Bound,
    Numeral,
    Pronoun,
    RelativePronoun,
    Preposition,
    Conjunction,
    Subordinator,
    /// A form of be, have or do.
    Auxiliary,
    /// Also will and shall.
    Modal,
    Negation,
    /// An adverb of several words: at all.
    Adverbial,
    /// Also the 's of a possessive, and the "then" after "if".
    Punctuation,
};

struct FunctionWord {
    FunctionKind kind = FunctionKind::None;
    std::string lemma;
};

/// The kind is None for a content word. Bound is returned only by isNumeralBound.
FunctionWord classifyFunctionWord(std::string_view word);

bool isNumeralBound(std::string_view word);

/// The value of "12", "1,000", "twelve" or "twenty-one".
std::optional<double> parseNumeral(std::string_view word);

/// `wordList` is separated by spaces.
bool isInWordList(std::string_view word, std::string_view wordList);

} // namespace loewner
