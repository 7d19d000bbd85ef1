// Compiles only if Yoke's declarations agree with PMIx's own.
#include "bootstrap/pmix_abi.hpp"

#include <pmix.h>

#include <string_view>

using namespace yoke::detail::pmix;

static_assert(sizeof(Process) == sizeof(pmix_proc_t));
static_assert(offsetof(Process, rank) == offsetof(pmix_proc_t, rank));
static_assert(sizeof(Value) == sizeof(pmix_value_t));
static_assert(sizeof(Type) == sizeof(pmix_data_type_t));
static_assert(offsetof(Value, bytes.data) == offsetof(pmix_value_t, data.bo.bytes));
static_assert(offsetof(Value, bytes.size) == offsetof(pmix_value_t, data.bo.size));
static_assert(sizeof(Info) == sizeof(pmix_info_t));
static_assert(offsetof(Info, directives) == offsetof(pmix_info_t, flags));
static_assert(offsetof(Info, value) == offsetof(pmix_info_t, value));
static_assert(kSuccess == PMIX_SUCCESS && kDoneAtOnce == PMIX_OPERATION_SUCCEEDED);
static_assert(kEveryRank == PMIX_RANK_WILDCARD && kGlobalScope == PMIX_GLOBAL);
static_assert(Type::flag == Type{PMIX_BOOL} && Type::uint32 == Type{PMIX_UINT32});
static_assert(Type::bytes == Type{PMIX_BYTE_OBJECT});
static_assert(std::string_view(kJobSizeKey) == PMIX_JOB_SIZE);
static_assert(std::string_view(kCollectKey) == PMIX_COLLECT_DATA);
