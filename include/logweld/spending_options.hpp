// How to read card rows for a ranking.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace logweld {

/// A field, by its index from 0 or by its name in a header row, in any letter case.
struct column {
  // NOLINTBEGIN(google-explicit-constructor)
  column(std::integral auto field) : index(static_cast<std::size_t>(field)) {}
  column(std::convertible_to<std::string> auto heading) : name(std::move(heading)) {}
  // NOLINTEND(google-explicit-constructor)

  std::size_t index = 0;
  std::string name;  ///< If not empty, the index is not known yet.
};

/// For `width`: rows may have any number of fields.
inline constexpr std::size_t any_width = 0;

struct spending_options {
  // As in split_options. If the separator is empty, the first rows decide.
  std::string separator{};
  std::optional<char> escape{};
  std::optional<char> quote = '"';
  std::string encoding{};

  column card = 7;
  /// Give this or `count`.
  std::optional<column> amount{};
  /// Each row adds 1.
  bool count = false;
  /// Each is `COLUMN=TEXT` or `COLUMN!=TEXT`. A row that fails one is skipped.
  std::vector<std::string> where{};

  /// The number of fields in a row, since a stray separator shifts money into the wrong column. If it is not given, the
  /// first rows decide.
  std::optional<std::size_t> width{};
  // Lines to skip at each file's start and end.
  std::size_t skip = 0;
  std::size_t skip_footer = 0;
  /// Rows with this line's fields, in any letter case, are skipped. The first rows set it if a column has a name.
  std::string header{};

  /// The decimals of the currency.
  std::size_t scale = 2;
  char decimal_mark = '.';
  /// Amounts are written in minor units: 13673 for 136.73.
  bool minor_units = false;
  bool negate = false;
  /// Refuses a card whose check digit is wrong.
  bool luhn = false;

  /// That of the table of customers, if it is not `encoding`.
  std::string customers_encoding{};

  /// The scale of the totals, since counts have no decimals.
  std::size_t total_scale() const { return count ? 0 : scale; }
};

}  // namespace logweld
