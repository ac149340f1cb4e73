#include "common/protocol/discovery.hpp"
#include "common/sheets/export.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("no cell of an export can be taken for a formula") {
  CHECK(sheets::to_csv({{"=1+1", "+a", "-b", "@c", "Zoë", "a;=1", "say \"hi\", Bo", "2.5"}}, sheets::Dialect::commas) ==
        "'=1+1,'+a,'-b,'@c,Zoë,\"a;=1\",\"say \"\"hi\"\", Bo\",2.5\r\n");
}

TEST_CASE("a discovery answer is no larger than its probe, and a short probe gets none") {
  const std::string answer = discovery::encode({"0123456789abcdef", std::string(255, '"'), 65535, "255.255.255.255"});
  CHECK(answer.size() <= discovery::probe().size());
  CHECK(discovery::decode_answer(answer)->port == 65535);
  CHECK(discovery::is_probe(discovery::probe()));
  CHECK(!discovery::is_probe(R"({"type":"discover"})"));
  CHECK(!discovery::is_probe(answer + std::string(256, ' ')));
  CHECK(!discovery::decode_answer(R"({"type":"server","id":1})"));
}

}  // namespace ttt::test
