#pragma once

#include "core/base/jagged_array_view.h"

#include <memory>

namespace loewner {

/// An array of strings with a hash index. The MappedArrayFile must outlive it.
class StringTable {
public:
    StringTable(const MappedArrayFile& file, const std::string& name);

    /// Among duplicates, `find` returns the first for which `isPreferred` is set, or else the first.
    static void write(MappedArrayWriter& writer, const std::string& name,
                      std::span<const std::string> strings, const std::vector<bool>& isPreferred = {});

    std::size_t size() const { return strings_.size(); }
    std::string_view operator[](std::size_t index) const { return toStringView(strings_[index]); }
    std::optional<std::uint32_t> find(std::string_view key) const;
    /// A string that equals `key` exactly, or else after foldCase, or else after removeAccents too. The first
    /// call that has no exact match indexes the non-ASCII strings.
    std::optional<std::uint32_t> findFolded(std::string_view key) const;

private:
    struct FoldedIndex;

    JaggedArrayView<char> strings_;
    std::span<const std::uint32_t> buckets_;
    std::shared_ptr<const FoldedIndex> foldedIndex_;
};

} // namespace loewner
