#include "logweld/options.hpp"

#include "logweld/card.hpp"
#include "logweld/log_options.hpp"
#include "support.hpp"

namespace logweld::test {
namespace {

template <class Options = log_options>
Options with(std::string_view name, std::string_view value) {
  Options options;
  set_option(options, name, value);
  return options;
}

TEST(options, a_struct_has_those_of_its_members) {
  std::vector<std::string_view> names;
  for (const auto& known : options_of<card_options>()) names.push_back(known.name);
  EXPECT_THAT(names, testing::UnorderedElementsAre("separator", "escape", "quote", "encoding", "card", "luhn"));
}

TEST(options, a_separator_may_be_spelled) {
  EXPECT_EQ(with("separator", R"(\t\x01\001\u1111\ud83c\udf81\\t)").separator, "\t\x01\x01ᄑ🎁\\t");
  EXPECT_EQ(with("separator", R"(\|)").separator, R"(\|)");
}

TEST(options, values_are_read_by_type) {
  EXPECT_FALSE(with("trim", "False").trim);
  EXPECT_EQ(with("escape", "\\").escape, '\\');
  EXPECT_EQ(with("on_conflict", "reject").on_conflict, conflict_policy::reject);
  EXPECT_EQ(with<card_options>("quote", "none").quote, std::nullopt);
  EXPECT_EQ(with<card_options>("card", "12").card, 12U);
}

TEST(options, a_mistake_names_the_option) {
  EXPECT_THAT([] { with("timezone", "UTC"); }, refuses_with("`zone`"));
  EXPECT_THAT([] { with("trim", "maybe"); }, refuses_with("`trim`"));
  EXPECT_THAT([] { with("quote", "''"); }, refuses_with("`quote`"));
  EXPECT_THAT([] { with<card_options>("card", "-1"); }, refuses_with("`card`"));
}

}  // namespace
}  // namespace logweld::test
