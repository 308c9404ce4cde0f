// A breadth-first search for `poj`, with a common mistake.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string>

struct State { int a, b, count; std::string moves; };
bool seen[101][100];

int main() {
    int A, B, C;
    scanf("%d %d %d", &A, &B, &C);
    std::queue<State> queue;
    queue.push({0, 0, 0, ""});
    for (; !queue.empty(); queue.pop()) {
        State s = queue.front();
        if (seen[s.a][s.b]) continue;
        seen[s.a][s.b] = true;
        if (s.a == C || s.b == C) {
            printf("%d\n%s", s.count, s.moves.c_str());
            return 0;
        }
        int right = std::min(s.a, B - s.b), left = std::min(s.b, A - s.a);
        queue.push({A, s.b, s.count + 1, s.moves + "FILL(1)\n"});
        queue.push({s.a, B, s.count + 1, s.moves + "FILL(2)\n"});
        queue.push({0, s.b, s.count + 1, s.moves + "DROP(1)\n"});
        queue.push({s.a, 0, s.count + 1, s.moves + "DROP(2)\n"});
        queue.push({s.a - right, s.b + right, s.count + 1, s.moves + "POUR(1,2)\n"});
        queue.push({s.a + left, s.b - left, s.count + 1, s.moves + "POUR(2,1)\n"});
    }
    puts("impossible");
}
