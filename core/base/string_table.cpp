#include "core/base/string_table.h"

#include "core/base/lazy.h"
#include "core/base/text.h"

#include <xxhash.h>

#include <bit>
#include <limits>
#include <unordered_map>

namespace loewner {
namespace {

constexpr std::uint32_t emptyStringBucket = std::numeric_limits<std::uint32_t>::max();

/// Linear probing: the bucket of `key`, or the empty bucket in which to insert it.
template <typename Strings>
std::size_t findStringBucket(std::string_view key, std::span<const std::uint32_t> buckets,
                             const Strings& strings) {
    const std::size_t mask = buckets.size() - 1;
    std::size_t bucket = XXH3_64bits(key.data(), key.size()) & mask;
    while (buckets[bucket] != emptyStringBucket && strings[buckets[bucket]] != key) {
        bucket = (bucket + 1) & mask;
    }
    return bucket;
}

} // namespace

struct StringTable::FoldedIndex {
    struct Maps {
        std::unordered_map<std::string, std::uint32_t> indexByCaseFolded;
        std::unordered_map<std::string, std::uint32_t> indexByUnaccented;
    };

    Lazy<Maps> maps;
};

StringTable::StringTable(const MappedArrayFile& file, const std::string& name)
    : strings_(file, name), buckets_(file.getArray<std::uint32_t>(name + ".index")),
      foldedIndex_(std::make_shared<FoldedIndex>()) {}

void StringTable::write(MappedArrayWriter& writer, const std::string& name,
                        std::span<const std::string> strings, const std::vector<bool>& isPreferred) {
    std::vector<std::uint32_t> buckets(std::bit_ceil(strings.size() * 3 / 2 + 1), emptyStringBucket);
    for (std::uint32_t index = 0; index < strings.size(); ++index) {
        std::uint32_t& storedIndex = buckets[findStringBucket(strings[index], buckets, strings)];
        if (storedIndex == emptyStringBucket ||
            (!isPreferred.empty() && isPreferred[index] && !isPreferred[storedIndex])) {
            storedIndex = index;
        }
    }
    JaggedArrayView<char>::write(writer, name, strings);
    writer.write(name + ".index", buckets);
}

std::optional<std::uint32_t> StringTable::find(std::string_view key) const {
    const std::uint32_t index = buckets_[findStringBucket(key, buckets_, *this)];
    return index == emptyStringBucket ? std::nullopt : std::optional(index);
}

std::optional<std::uint32_t> StringTable::findFolded(std::string_view key) const {
    if (const std::optional<std::uint32_t> index = find(key)) {
        return index;
    }
    const FoldedIndex::Maps& maps = foldedIndex_->maps.get([this] {
        FoldedIndex::Maps newMaps;
        for (std::uint32_t index = 0; index < size(); ++index) {
            if (!isAscii((*this)[index])) {
                throwIfCancelled();
                std::string caseFolded = foldCase((*this)[index]);
                newMaps.indexByUnaccented.try_emplace(removeAccents(caseFolded), index);
                newMaps.indexByCaseFolded.try_emplace(std::move(caseFolded), index);
            }
        }
        return newMaps;
    });
    const auto findInTableOrMap = [this](const std::string& foldedKey, const auto& map) {
        return find(foldedKey).or_else([&] {
            const auto entry = map.find(foldedKey);
            return entry == map.end() ? std::nullopt : std::optional(entry->second);
        });
    };
    const std::string caseFoldedKey = foldCase(key);
    return findInTableOrMap(caseFoldedKey, maps.indexByCaseFolded).or_else([&] {
        return findInTableOrMap(removeAccents(caseFoldedKey), maps.indexByUnaccented);
    });
}

} // namespace loewner
