// A typical C++ solution to `poj`: the yardstick for start-up time, and the judge's workload.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>

std::string words[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
int depth[101 * 101], parent[101 * 101], via[101 * 101];

void print(int cell) {
    if (cell == 0) return;
    print(parent[cell]);
    std::cout << words[via[cell]] << '\n';
}

int main() {
    int a, b, target;
    std::cin >> a >> b >> target;
    std::queue<int> cells({0});
    for (; !cells.empty(); cells.pop()) {
        int cell = cells.front(), x = cell / 101, y = cell % 101;
        if (x == target || y == target) {
            std::cout << depth[cell] << '\n';
            print(cell);
            return 0;
        }
        int right = std::min(x, b - y), left = std::min(y, a - x);
        int next[] = {a * 101 + y, x * 101 + b, y, x * 101, cell - 100 * right, cell + 100 * left};
        for (int move = 0; move < 6; move++) {
            if (next[move] == 0 || depth[next[move]] > 0) continue;
            depth[next[move]] = depth[cell] + 1;
            parent[next[move]] = cell;
            via[next[move]] = move;
            cells.push(next[move]);
        }
    }
    std::cout << "impossible\n";
}
