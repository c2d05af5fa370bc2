#include "core/syntax/link_grammar.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QCache>
#include <QString>
#include <link-grammar/link-includes.h>

#include <algorithm>
#include <mutex>

namespace loewner {
namespace {

/// Above this number of linkages the library takes a repeatable random sample.
constexpr int maxSampledLinkageCount = 400;
constexpr int maxReturnedLinkageCount = 100;

template <typename Handle, auto DeleteHandle>
using GrammarHandle =
    std::unique_ptr<std::remove_pointer_t<Handle>, decltype([](Handle handle) { DeleteHandle(handle); })>;

/// The library looks for a relative name in the current directory first, so the path is absolute.
Dictionary loadEnglishDictionary() {
    constexpr std::string_view key = "DICTIONARY_DIR=";
    std::string_view directory = linkgrammar_get_configuration();
    directory.remove_prefix(directory.find(key) + key.size());
    const std::string path = std::string(directory.substr(0, directory.find('\n'))) + "/en";
    Dictionary dictionary = dictionary_create_lang(path.c_str());
    if (!dictionary) {
        throw Error("Cannot load Link Grammar’s English dictionary from {}. Install the package "
                    "link-grammar-dictionaries-en.",
                    path);
    }
    return dictionary;
}

GrammarLinkage convertLinkage(Linkage linkage, std::span<const std::size_t> wordOffsets) {
    GrammarLinkage result{.subscripts = std::vector<std::string>(wordOffsets.size()),
                          .links = {},
                          .cost = linkage_disjunct_cost(linkage)};
    // The library adds a wall at each end, and may split a word.
    std::vector<int> inputIndices(linkage_get_num_words(linkage), -1);
    for (WordIdx word = 1; word + 1 < inputIndices.size(); ++word) {
        const auto next = std::ranges::upper_bound(wordOffsets, linkage_get_word_byte_start(linkage, word));
        inputIndices[word] = static_cast<int>(next - wordOffsets.begin()) - 1;
        const std::string_view entry = linkage_get_word(linkage, word);
        if (const std::size_t dotOffset = entry.find('.'); dotOffset != std::string_view::npos) {
            result.subscripts[inputIndices[word]] = entry.substr(dotOffset + 1);
        }
    }
    for (LinkIdx link = 0; link < linkage_get_num_links(linkage); ++link) {
        const int left = inputIndices[linkage_get_link_lword(linkage, link)];
        const int right = inputIndices[linkage_get_link_rword(linkage, link)];
        const std::string_view label = linkage_get_link_label(linkage, link);
        const std::size_t typeLength =
            std::min(label.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), label.size());
        if (right > left) {
            result.links.push_back({left, right, std::string(label.substr(0, typeLength)),
                                    std::string(label.substr(typeLength))});
        }
    }
    return result;
}

std::vector<GrammarLinkage> computeLinkages(std::span<const std::string> words, int maxUnlinkedCount) {
    // The handler belongs to the calling thread. The default one prints to standard error.
    lg_error_set_handler([](lg_errinfo*, void*) {}, nullptr);
    // Never deleted, since worker threads may still parse while the process exits.
    static Dictionary dictionary = loadEnglishDictionary();

    const GrammarHandle<Parse_Options, parse_options_delete> options(parse_options_create());
    parse_options_set_verbosity(options.get(), 0);
    parse_options_set_spell_guess(options.get(), 0);
    parse_options_set_linkage_limit(options.get(), maxSampledLinkageCount);
    parse_options_set_max_null_count(options.get(), maxUnlinkedCount);
    parse_options_set_max_parse_time(options.get(), parseTimeoutSeconds);

    std::vector<std::size_t> wordOffsets;
    std::string text;
    for (const std::string& word : words) {
        wordOffsets.push_back(text.size());
        text += word + " ";
    }
    const GrammarHandle<Sentence, sentence_delete> sentence(sentence_create(text.c_str(), dictionary));
    const int linkageCount = sentence_parse(sentence.get(), options.get());
    if (parse_options_timer_expired(options.get())) {
        throw Error("Parsing took longer than the limit of {} s. Try a shorter sentence.",
                    parseTimeoutSeconds);
    }
    std::vector<GrammarLinkage> linkages;
    for (int index = 0; index < std::min(linkageCount, maxReturnedLinkageCount); ++index) {
        const GrammarHandle<Linkage, linkage_delete> linkage(
            linkage_create(index, sentence.get(), options.get()));
        linkages.push_back(convertLinkage(linkage.get(), wordOffsets));
    }
    return linkages;
}

} // namespace

std::shared_ptr<const std::vector<GrammarLinkage>> findLinkages(std::span<const std::string> words,
                                                                int maxUnlinkedCount) {
    using Linkages = std::shared_ptr<const std::vector<GrammarLinkage>>;
    // The sentences of a pair, and a sentence before and after an edit, often have the same proxies.
    constexpr int maxCachedLinkageCount = 4000;
    static QCache<QString, Linkages> cache(maxCachedLinkageCount);
    static std::mutex cacheMutex;
    const QString key =
        QString::fromStdString(std::format("{} {}", maxUnlinkedCount, joinStrings(words, " ")));
    if (const std::scoped_lock lock(cacheMutex); cache.contains(key)) {
        return *cache.object(key);
    }
    Linkages linkages =
        std::make_shared<const std::vector<GrammarLinkage>>(computeLinkages(words, maxUnlinkedCount));
    const std::scoped_lock lock(cacheMutex);
    cache.insert(key, new Linkages(linkages), std::ssize(*linkages) + 1);
    return linkages;
}

} // namespace loewner
